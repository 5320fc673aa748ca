// DetourCrowd, with separation only, on the door scene of the horde benchmark.
//
// Arguments: UNITS SIDE WALL_X DOOR_TOP DOOR_BOTTOM EXIT_X RADIUS SPEED TICK_SECONDS, in cells.
// For each number on standard input it runs that many ticks, and prints the seconds that they took
// and how many units have left so far.

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <vector>

struct Scene {
  float units, side, wallX, doorTop, doorBottom, exitX, radius, speed, tickSeconds;
};

static void require(bool holds, const char *what) {
  if (!holds) {
    std::cerr << "Detour could not " << what << "\n";
    std::exit(1);
  }
}

// The smallest mesh of the scene: the room, the doorway and the room beyond, inset by the radius.
static dtNavMesh *buildMesh(const Scene &scene) {
  const float voxel = 0.01f, r = scene.radius;
  const float near = scene.wallX - r, far = scene.wallX + 1 + r, end = scene.exitX + 1 - r;
  const float top = scene.doorTop + r, bottom = scene.doorBottom - r, last = scene.side - r;
  const float corners[][2] = {{r, r},        {r, last},   {near, last}, {near, bottom},
                              {near, top},   {near, r},   {far, r},     {far, top},
                              {far, bottom}, {far, last}, {end, last},  {end, r}};
  std::vector<unsigned short> vertices;
  for (const auto &corner : corners)
    for (float value : {corner[0], 0.0f, corner[1]}) vertices.push_back(std::lround(value / voxel));

  // Six vertices for each polygon, and then the polygon across each edge.
  const unsigned short none = 0xffff;
  const unsigned short polygons[] = {0, 1, 2, 3, 4,    5,    none, none, none, 1,    none, none,
                                     4, 3, 8, 7, none, none, 0,    none, 2,    none, none, none,
                                     6, 7, 8, 9, 10,   11,   none, 1,    none, none, none, none};
  const unsigned short flags[] = {1, 1, 1};
  const unsigned char areas[] = {0, 0, 0};

  dtNavMeshCreateParams params{};
  params.verts = vertices.data();
  params.vertCount = vertices.size() / 3;
  params.polys = polygons;
  params.polyFlags = flags;
  params.polyAreas = areas;
  params.polyCount = 3;
  params.nvp = 6;
  params.bmax[0] = scene.exitX + 1;
  params.bmax[1] = 1;
  params.bmax[2] = scene.side;
  params.walkableHeight = 2;
  params.walkableRadius = r;
  params.walkableClimb = 1;
  params.cs = params.ch = voxel;

  unsigned char *data;
  int size;
  dtNavMesh *mesh = dtAllocNavMesh();
  require(dtCreateNavMeshData(&params, &data, &size), "build the mesh");
  require(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
  return mesh;
}

static void addUnits(dtCrowd &crowd, const Scene &scene) {
  dtCrowdAgentParams params{};
  params.radius = scene.radius;
  params.height = 2;
  params.maxSpeed = scene.speed;
  params.maxAcceleration = scene.speed / scene.tickSeconds;
  // As far as a horde unit looks. Detour's demo looks 12 radii, which is much slower.
  params.collisionQueryRange = 2 * scene.radius + 0.4f;
  params.separationWeight = 2;
  params.updateFlags = DT_CROWD_SEPARATION;

  const float exit[] = {scene.exitX + 0.5f, 0, (scene.doorTop + scene.doorBottom) / 2};
  float goal[3];
  dtPolyRef polygon = 0;
  crowd.getNavMeshQuery()->findNearestPoly(exit, crowd.getQueryExtents(), crowd.getFilter(0),
                                           &polygon, goal);
  for (int unit = 0, side = scene.side; unit < scene.units; unit++) {
    const float position[] = {unit % side + 0.5f, 0, unit / side + 0.5f};
    const int index = crowd.addAgent(position, &params);
    require(index >= 0 && crowd.getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING, "add a unit");
    require(crowd.requestMoveTarget(index, polygon, goal), "find the exit");
  }
}

static int removeArrivals(dtCrowd &crowd, const Scene &scene) {
  int removed = 0;
  for (int index = 0; index < crowd.getAgentCount(); index++) {
    const dtCrowdAgent *unit = crowd.getAgent(index);
    if (unit->active && unit->npos[0] >= scene.exitX) {
      crowd.removeAgent(index);
      removed++;
    }
  }
  return removed;
}

int main(int count, char **arguments) {
  require(count == 10, "read its nine arguments");
  const auto number = [&](int index) { return std::strtof(arguments[index], nullptr); };
  const Scene scene{number(1), number(2), number(3), number(4), number(5),
                    number(6), number(7), number(8), number(9)};
  dtCrowd crowd;
  require(crowd.init(scene.units, scene.radius, buildMesh(scene)), "make the crowd");
  addUnits(crowd, scene);

  for (int ticks, left = 0; std::cin >> ticks;) {
    std::chrono::duration<double> time{};
    while (ticks-- > 0) {
      const auto start = std::chrono::steady_clock::now();
      crowd.update(scene.tickSeconds, nullptr);
      time += std::chrono::steady_clock::now() - start;
      left += removeArrivals(crowd, scene);
    }
    std::cout << time.count() << " " << left << std::endl;
  }
}
