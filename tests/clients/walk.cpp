// A small game for the C++ client. `walk PATH AGENTS` records 30 ticks. `busy PORT` makes many calls, and
// prints how many bytes the client holds after each kind.

#include <malloc.h>

#include "../../clients/cpp/jamscope_link.h"

static int walk(const char *path, int agents) {
  jamscope::Link link(60, 0);
  if (!link.write_to(path)) return 1;
  for (int swing = 0; swing < 1000; swing++) link.floor(0, 160, 16, 176), link.wall(0, 160, 16, 176);
  link.floor(0, 160, 16, 176);
  for (int tick = 0; tick < 30; tick++) {
    for (int id = 0; id < agents; id++) {
      jamscope::Details details;
      if (id == 1) details.radius = 6, details.goal_x = 40, details.goal_y = -16;
      if (id == 2) details.radius = std::atof("nan");
      link.agent(id, id == 3 ? std::atof("nan") : tick, 16 * id, details);
    }
    link.circle("sight", 8, 8, 4);
    link.end_tick();
  }
  return 0;
}

static long long allocated() {
  const auto heap = mallinfo2();
  return static_cast<long long>(heap.uordblks + heap.hblkhd);
}

static int busy(int port) {
  // The first line allocates the buffer of standard output.
  std::puts("busy");
  const long long before = allocated();
  jamscope::Link link(60, port);
  const float door[] = {0, 0, 16, 16};
  for (int swing = 0; swing < 50000; swing++) {
    link.wall(door, 2), link.floor(door, 2), link.exit(0, 0, 16, 16);
    link.line("rays", door, 2), link.circle("sight", 0, 0, 4), link.label("names", 0, 0, "door");
    link.agent(1, 0, 0), link.path(1, door, 2), link.note(1, "waits");
    link.end_tick();
  }
  std::printf("held %lld\n", allocated() - before);
  for (int lap = 0; lap < 2; lap++) {
    for (int x = 0; x < 200000; x++) link.wall(x, lap, x, lap);
    std::printf("held %lld\n", allocated() - before);
  }
  return 0;
}

int main(int, char **arguments) {
  if (arguments[1] == std::string("busy")) return busy(std::atoi(arguments[2]));
  return walk(arguments[2], std::atoi(arguments[3]));
}
