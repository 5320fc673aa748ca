// A DetourCrowd program that sends itself through the C++ client. It reads a scene as the peer does.
// Its arguments are `port N` or `file PATH`.

#include <thread>

#include "../../clients/cpp/jamscope_link.h"

#define main peer_main
#include "../../peers/detour/crowd.cpp"
#undef main

int main(int count, char **arguments) {
  require(count == 3, "read its arguments");
  const Scene scene = readScene();
  Crowd crowd{scene, agentParams(scene, true)};
  require(crowd.agents.init(scene.middlesOf("b").size(), scene.radius, buildMesh(scene)), "make the crowd");
  for (auto [x, z] : scene.middlesOf("b")) crowd.add(x, z, 'E');

  jamscope::Link link(1 / scene.tickSeconds, std::atoi(arguments[2]));
  if (arguments[1] == std::string("file")) require(link.write_to(arguments[2]), "write the file");
  link.name("Detour, \"gate\"");
  link.cell(1);
  for (auto [x, z] : scene.middlesOf("#")) link.wall(x - 0.5, z - 0.5, x + 0.5, z + 0.5);
  for (auto [x, z] : scene.middlesOf("E")) link.exit(x - 0.5, z - 0.5, x + 0.5, z + 0.5);
  for (; !link.is_open(); link.end_tick()) std::this_thread::sleep_for(std::chrono::milliseconds(5));

  for (int tick = 0; tick < 3000 && !crowd.members.empty(); tick++) {
    crowd.agents.update(scene.tickSeconds, nullptr);
    for (const auto &[index, member] : crowd.members) {
      const dtCrowdAgent *agent = crowd.agents.getAgent(index);
      jamscope::Details details;
      details.radius = scene.radius;
      details.state = agent->nneis > 0 ? "crowded" : "free";
      link.agent(member.id, agent->npos[0], agent->npos[2], details);
      std::vector<float> path = {agent->npos[0], agent->npos[2]};
      for (int corner = 0; corner < agent->ncorners; corner++)
        path.insert(path.end(), {agent->cornerVerts[3 * corner], agent->cornerVerts[3 * corner + 2]});
      if (tick % 10 == 0) link.path(member.id, path.data(), path.size() / 2);
    }
    link.circle("sight", 5, 5, 2.5);
    link.label("count", 5, 5, (std::to_string(crowd.members.size()) + " left, or so").c_str());
    link.end_tick();
    crowd.settle();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}
