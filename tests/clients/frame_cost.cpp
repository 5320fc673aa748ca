// What the C++ client costs a game's frame, for 1,000 agents at 60 ticks a second. Its argument is the port.

#include <algorithm>
#include <cstdlib>
#include <thread>
#include <vector>

#include "../../clients/cpp/jamscope_link.h"

int main(int, char **arguments) {
  using Clock = std::chrono::steady_clock;
  jamscope::Link link(60, std::atoi(arguments[1]));
  std::vector<double> times;
  for (int tick = 0; tick < 600; tick++) {
    const bool is_sent = link.is_open();
    const auto start = Clock::now();
    for (int id = 0; id < 1000; id++) link.agent(id, id % 40 + tick / 15.0, id / 40 + 0.37);
    link.end_tick();
    if (is_sent) times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    std::this_thread::sleep_until(start + std::chrono::microseconds(16667));
  }
  if (times.empty()) return 1;
  std::sort(times.begin(), times.end());
  std::printf("the C++ client with 1,000 agents: %.2f ms a frame; 95%% within %.2f; the worst %.2f\n",
              times[times.size() / 2], times[times.size() * 95 / 100], times.back());
}
