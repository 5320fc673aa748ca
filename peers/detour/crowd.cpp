// DetourCrowd on a mesh that Recast builds from a text maze. src/peer.rs describes what it reads
// and prints.
//
// Its argument is what is switched on: `separation`, or `everything` as in Recast's demo.

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// Lengths are in cells.
struct Scene {
  float radius, speed, tickSeconds;
  int toSpawn;
  std::vector<std::string> rows;

  int width() const { return rows[0].size(); }
  int height() const { return rows.size(); }

  // The middles of the cells that are drawn with any of some characters.
  std::vector<std::pair<float, float>> middlesOf(const std::string &symbols) const {
    std::vector<std::pair<float, float>> middles;
    for (int y = 0; y < height(); y++)
      for (int x = 0; x < width(); x++)
        if (symbols.find(rows[y][x]) != std::string::npos) middles.emplace_back(x + 0.5f, y + 0.5f);
    return middles;
  }
};

static void require(bool holds, const char *what) {
  if (!holds) {
    std::cerr << "Detour could not " << what << "\n";
    std::exit(1);
  }
}

static Scene readScene() {
  Scene scene;
  int height = 0;
  std::cin >> scene.radius >> scene.speed >> scene.tickSeconds >> scene.toSpawn >> height;
  scene.rows.resize(height);
  for (std::string &row : scene.rows) std::cin >> row;
  require(std::cin && height > 0, "read the scene");
  return scene;
}

// Recast's stages, from the floor's triangles to convex polygons.
static rcPolyMesh *buildPolygons(const Scene &scene, float voxel) {
  const int headroom = 10, climb = 1, longestEdge = 12 / voxel;
  const float least[] = {-1, -1, -1}, greatest[] = {scene.width() + 1.0f, 3, scene.height() + 1.0f};
  rcContext context;
  int width, depth;
  rcCalcGridSize(least, greatest, voxel, &width, &depth);
  rcHeightfield solid;
  require(rcCreateHeightfield(&context, solid, width, depth, least, greatest, voxel, voxel),
          "make the height field");
  for (auto [x, z] : scene.middlesOf(".bcEFzS")) {
    // A hair short of the cell, so that rounding adds no voxel beyond a wall's face.
    const float half = 0.499f;
    const float corners[][3] = {{x - half, 0, z - half}, {x - half, 0, z + half},
                                {x + half, 0, z + half}, {x + half, 0, z - half}};
    for (int last : {1, 3})
      rcRasterizeTriangle(&context, corners[0], corners[2], corners[last], RC_WALKABLE_AREA, solid);
  }

  rcCompactHeightfield *open = rcAllocCompactHeightfield();
  rcContourSet *contours = rcAllocContourSet();
  rcPolyMesh *polygons = rcAllocPolyMesh();
  require(rcBuildCompactHeightfield(&context, headroom, climb, solid, *open) &&
              rcErodeWalkableArea(&context, std::lround(scene.radius / voxel), *open) &&
              rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 8, 400) &&
              rcBuildContours(&context, *open, 1.3f, longestEdge, *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
          "build the polygons");
  rcFreeContourSet(contours);
  rcFreeCompactHeightfield(open);
  return polygons;
}

static dtNavMesh *buildMesh(const Scene &scene) {
  const float voxel = 0.05f;
  const rcPolyMesh &polygons = *buildPolygons(scene, voxel);
  const std::vector<unsigned short> flags(polygons.npolys, 1);

  dtNavMeshCreateParams params{};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyFlags = flags.data();
  params.polyAreas = polygons.areas;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  params.walkableHeight = 2;
  params.walkableRadius = scene.radius;
  params.walkableClimb = 1;
  params.cs = params.ch = voxel;
  params.buildBvTree = true;

  unsigned char *data;
  int size;
  dtNavMesh *mesh = dtAllocNavMesh();
  require(dtCreateNavMeshData(&params, &data, &size), "build the mesh");
  require(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
  return mesh;
}

static dtCrowdAgentParams agentParams(const Scene &scene, bool hasEverything) {
  dtCrowdAgentParams params{};
  params.radius = scene.radius;
  params.height = 2;
  params.maxSpeed = scene.speed;
  // Our agents have no momentum.
  params.maxAcceleration = scene.speed / scene.tickSeconds;
  params.separationWeight = 2;
  params.updateFlags = DT_CROWD_SEPARATION;
  // As far as our agents look.
  params.collisionQueryRange = 2 * scene.radius + 0.4f;
  if (hasEverything) {
    params.updateFlags |= DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                          DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    params.collisionQueryRange = 12 * scene.radius;
    params.pathOptimizationRange = 30 * scene.radius;
  }
  return params;
}

// A crowd that takes agents at any time, and numbers them in that order.
struct Crowd {
  const Scene &scene;
  dtCrowdAgentParams params;
  dtCrowd agents;

  struct Member {
    int id;
    // The symbol of its exits; none for one that is frozen at `start`.
    char exit;
    float start[3];
  };
  // By DetourCrowd's index.
  std::map<int, Member> members;
  int added = 0;

  // An agent has one target, so each makes for the middle of its exits.
  void add(float x, float z, char exit) {
    const Member member{added++, exit, {x, 0, z}};
    const int index = agents.addAgent(member.start, &params);
    require(index >= 0 && agents.getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING, "add an agent");
    members[index] = member;
    if (!exit) return;
    const auto exits = scene.middlesOf({exit});
    require(!exits.empty(), "find an exit");
    const float middle[] = {(exits.front().first + exits.back().first) / 2, 0,
                            (exits.front().second + exits.back().second) / 2};
    float goal[3];
    dtPolyRef polygon = 0;
    agents.getNavMeshQuery()->findNearestPoly(middle, agents.getQueryExtents(), agents.getFilter(0),
                                              &polygon, goal);
    require(agents.requestMoveTarget(index, polygon, goal), "find the exit");
  }

  // DetourCrowd lets any agent be pushed, so the frozen ones are put back.
  void settle() {
    for (auto entry = members.begin(); entry != members.end();) {
      const auto &[index, member] = *entry;
      float *position = agents.getEditableAgent(index)->npos;
      if (!member.exit) rcVcopy(position, member.start);
      const bool hasLeft = scene.rows.at(position[2]).at(position[0]) == member.exit;
      if (hasLeft) agents.removeAgent(index);
      entry = hasLeft ? members.erase(entry) : std::next(entry);
    }
  }
};

int main(int count, char **arguments) {
  require(count == 2, "read its argument");
  const Scene scene = readScene();
  Crowd crowd{scene, agentParams(scene, arguments[1] == std::string("everything"))};
  const int most = scene.middlesOf("bcz").size() + scene.toSpawn;
  require(crowd.agents.init(most, scene.radius, buildMesh(scene)), "make the crowd");
  for (auto [x, z] : scene.middlesOf("bcz")) {
    const char symbol = scene.rows[z][x];
    crowd.add(x, z, symbol == 'b' ? 'E' : symbol == 'c' ? 'F' : 0);
  }

  for (std::string line; std::getline(std::cin >> std::ws, line);) {
    std::istringstream words(line);
    int ticks = 0;
    words >> ticks;
    for (float x, z; words >> x >> z;) crowd.add(x, z, 'E');
    std::chrono::duration<double> time{};
    while (ticks-- > 0) {
      const auto start = std::chrono::steady_clock::now();
      crowd.agents.update(scene.tickSeconds, nullptr);
      time += std::chrono::steady_clock::now() - start;
      crowd.settle();
    }
    std::cout << time.count();
    for (const auto &[index, member] : crowd.members) {
      const float *position = crowd.agents.getAgent(index)->npos;
      std::cout << " " << member.id << " " << position[0] << " " << position[2];
    }
    std::cout << std::endl;
  }
  return 0;
}
