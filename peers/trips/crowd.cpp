// DetourCrowd on a mesh that Recast bakes from polygons. engines.py describes what it reads and prints.

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

// Recast's x, y and z for each point, with y up.
using Points = std::vector<float>;
using Point = std::array<float, 3>;

constexpr float VOXEL = 0.08f;
constexpr int MOST_AGENTS = 64, MOST_POLYGONS = 256;

static void require(bool holds, const char *what) {
  if (!holds) {
    std::cerr << "Detour could not " << what << "\n";
    std::exit(1);
  }
}

static Point readPoint(std::istream &words) {
  Point point{};
  words >> point[0] >> point[2];
  return point;
}

static Points readPoints(std::istream &words) {
  Points points;
  for (float x, z; words >> x >> z;) points.insert(points.end(), {x, 0, z});
  return points;
}

static void answer(const Points &points) {
  std::printf("=");
  for (size_t at = 0; at < points.size(); at += 3) std::printf(" %.4f %.4f", points[at], points[at + 2]);
  std::printf("\n");
  std::fflush(stdout);
}

static void bakePolygons(const Points &floor, const std::vector<Points> &obstacles, float radius,
                         rcPolyMesh &polygons) {
  const int headroom = 10, climb = 1, longestEdge = 6 / VOXEL;
  float least[3], greatest[3];
  rcCalcBounds(floor.data(), floor.size() / 3, least, greatest);
  least[1] = -1, greatest[1] = 3;
  rcContext context;
  int width, depth;
  rcCalcGridSize(least, greatest, VOXEL, &width, &depth);
  rcHeightfield solid;
  require(rcCreateHeightfield(&context, solid, width, depth, least, greatest, VOXEL, VOXEL), "make the field");
  for (size_t at = 6; at < floor.size(); at += 3)
    rcRasterizeTriangle(&context, &floor[0], &floor[at - 3], &floor[at], RC_WALKABLE_AREA, solid);

  rcCompactHeightfield open;
  rcContourSet contours;
  require(rcBuildCompactHeightfield(&context, headroom, climb, solid, open), "compact the field");
  for (const Points &obstacle : obstacles)
    rcMarkConvexPolyArea(&context, obstacle.data(), obstacle.size() / 3, -1, 1, RC_NULL_AREA, open);
  require(rcErodeWalkableArea(&context, std::ceil(radius / VOXEL), open) && rcBuildDistanceField(&context, open) &&
              rcBuildRegions(&context, open, 0, 64, 400) &&
              rcBuildContours(&context, open, 1.3f, longestEdge, contours) &&
              rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons),
          "build the polygons");
}

static void loadMesh(const rcPolyMesh &polygons, dtNavMesh &mesh) {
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
  params.walkableClimb = 1;
  params.cs = params.ch = VOXEL;
  params.buildBvTree = true;
  unsigned char *data;
  int size;
  require(dtCreateNavMeshData(&params, &data, &size), "build the mesh");
  require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
}

struct World {
  Points floor;
  std::vector<Points> obstacles;
  dtNavMesh mesh;
  dtCrowd crowd;
  float rate = 0;
  bool avoids = false;

  struct Member {
    int index;
    Point start;
  };
  std::vector<Member> members;

  void build(std::istream &words) {
    float radius;
    words >> radius >> rate >> avoids;
    rcPolyMesh polygons;
    bakePolygons(floor, obstacles, radius, polygons);
    loadMesh(polygons, mesh);
    require(crowd.init(MOST_AGENTS, radius, &mesh), "make the crowd");
  }

  // The settings are those of Recast's demo.
  void add(std::istream &words) {
    const Point start = readPoint(words);
    dtCrowdAgentParams params{};
    words >> params.radius >> params.maxSpeed;
    params.height = 2;
    params.maxAcceleration = 8;
    params.collisionQueryRange = 12 * params.radius;
    params.pathOptimizationRange = 30 * params.radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    if (avoids) params.updateFlags |= DT_CROWD_OBSTACLE_AVOIDANCE;
    members.push_back({crowd.addAgent(start.data(), &params), start});
    require(members.back().index >= 0, "add an agent");
  }

  dtPolyRef snap(Point &point) const {
    const float extents[] = {2, 2, 2};
    const Point asked = point;
    dtPolyRef polygon = 0;
    crowd.getNavMeshQuery()->findNearestPoly(asked.data(), extents, crowd.getFilter(0), &polygon, point.data());
    return polygon;
  }

  void go(int index, Point goal) {
    const dtPolyRef last = snap(goal);
    crowd.requestMoveTarget(index, last, goal.data());

    // The crowd plans over several steps and shows only its next corners, so the path is asked for again.
    const dtCrowdAgent &agent = *crowd.getAgent(index);
    const dtNavMeshQuery &query = *crowd.getNavMeshQuery();
    dtPolyRef corridor[MOST_POLYGONS];
    int polygons = 0, corners = 0;
    Points path(3 * MOST_POLYGONS);
    query.findPath(agent.corridor.getFirstPoly(), last, agent.npos, goal.data(), crowd.getFilter(0), corridor,
                   &polygons, MOST_POLYGONS);
    if (polygons > 0)
      query.findStraightPath(agent.npos, goal.data(), corridor, polygons, path.data(), nullptr, nullptr, &corners,
                             MOST_POLYGONS);
    path.resize(3 * corners);
    answer(path);
  }

  void put(int index, Point point) {
    dtCrowdAgent &agent = *crowd.getEditableAgent(index);
    const dtPolyRef polygon = snap(point);
    agent.corridor.reset(polygon, point.data());
    agent.boundary.reset();
    rcVcopy(agent.npos, point.data());
  }

  void step(int count) {
    while (count-- > 0) {
      crowd.update(1 / rate, nullptr);
      for (const Member &member : members) {
        dtCrowdAgent &agent = *crowd.getEditableAgent(member.index);
        // DetourCrowd lets any agent be pushed, so those with no speed are put back.
        if (agent.params.maxSpeed == 0) rcVcopy(agent.npos, member.start.data());
        for (const Points &collider : colliders) pushOut(agent, collider);
      }
    }
    Points positions;
    for (const Member &member : members) {
      const float *position = crowd.getAgent(member.index)->npos;
      positions.insert(positions.end(), position, position + 3);
    }
    answer(positions);
  }

  // DetourCrowd has no colliders. This stands in for the character controller that a game runs after it.
  std::vector<Points> colliders;
  static void pushOut(dtCrowdAgent &agent, const Points &collider) {
    for (size_t at = 0; at < collider.size(); at += 3) {
      const float *start = &collider[at], *end = &collider[(at + 3) % collider.size()];
      float along, nearest[3];
      const float distance = std::sqrt(dtDistancePtSegSqr2D(agent.npos, start, end, along));
      if (distance >= agent.params.radius || distance == 0) continue;
      dtVlerp(nearest, start, end, along);
      nearest[1] = agent.npos[1];
      dtVlerp(agent.npos, nearest, agent.npos, agent.params.radius / distance);
    }
  }
};

int main() {
  std::unique_ptr<World> world;
  for (std::string line, order; std::getline(std::cin, line);) {
    std::istringstream words(line);
    words >> order;
    if (order == "floor") {
      world = std::make_unique<World>();
      world->floor = readPoints(words);
    } else if (order == "bake") {
      world->obstacles.push_back(readPoints(words));
    } else if (order == "solid") {
      world->colliders.push_back(readPoints(words));
    } else if (order == "build") {
      world->build(words);
    } else if (order == "add") {
      world->add(words);
    } else {
      int number = 0;
      words >> number;
      if (order == "step") world->step(number);
      else if (order == "go") world->go(world->members.at(number).index, readPoint(words));
      else if (order == "put") world->put(world->members.at(number).index, readPoint(words));
      else if (order == "stop") world->crowd.resetMoveTarget(world->members.at(number).index);
      else if (order == "remove") world->crowd.removeAgent(world->members.at(number).index);
      else require(false, "read an order");
    }
  }
}
