// A 3D game for the C++ client, which is told where to send by the environment. One walker takes a
// ladder from a bridge to the road below, and another's goal is on a ledge that nothing leads to.

#include "../../clients/cpp/jamscope_link.h"

int main() {
  jamscope::Link link(20);
  link.up(jamscope::Up::Y);
  link.engine(jamscope::Engine::Detour);
  const float deck[] = {-10, 3, -1, -10, 3, 1, 10, 3, 1, 10, 3, -1};
  const float road[] = {-1, 0, -10, -1, 0, 10, 1, 0, 10, 1, 0, -10};
  const float ledge[] = {-1, 0, 11, -1, 0, 15, 1, 0, 15, 1, 0, 11};
  const float top[] = {0, 3, 0.8f}, foot[] = {0, 0, 2};
  link.navmesh();
  for (const float *corners : {deck, road, ledge}) link.face(corners, 4);
  link.off_mesh_link(top, foot, false);
  while (!link.is_open()) link.end_tick();
  for (int tick = 0; tick < 400; tick++) {
    const double walked = tick / 10.0;
    jamscope::Details details;
    details.radius = 0.3, details.stopping_distance = 0.5, details.goal_x = 0, details.goal_y = 0;
    details.name = "Climber", details.goal_z = 6;
    if (walked < 9) link.agent_3d(1, walked - 9, 3, 0.8, details);
    else link.agent_3d(1, 0, 0, std::fmin(walked - 7, 6), details);
    details.name = "Hopeful, the", details.goal_z = 13;
    link.agent_3d(2, -0.7, 0, std::fmin(walked - 9, 9.9), details);
    link.end_tick();
  }
}
