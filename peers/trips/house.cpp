// DetourCrowd in 3D, on a tiled mesh that Recast bakes from triangles. It reads these lines:
//
//   triangle X Y Z X Y Z X Y Z      with y up
//   link X Y Z X Y Z TWO_WAY
//   bake RADIUS TILE PATH           tiles of TILE voxels; saves PATH.bin as RecastDemo does, and PATH.obj
//   path X Y Z X Y Z                prints the length in plan of Detour's own path
//   agent X Y Z X Y Z SPEED         from a start to a goal
//   run RATE STEPS                  prints every agent's position at every step

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using Point = std::array<float, 3>;

constexpr float VOXEL = 0.1f, VOXEL_HEIGHT = 0.05f, HEIGHT = 1.8f, CLIMB = 0.4f;
constexpr int MOST_AGENTS = 128, MOST_POLYGONS = 512;

static void require(bool holds, const char *what) {
  if (!holds) {
    std::cerr << "Detour could not " << what << "\n";
    std::exit(1);
  }
}

static Point readPoint() {
  Point point;
  std::cin >> point[0] >> point[1] >> point[2];
  return point;
}

struct House {
  std::vector<float> corners, linkEnds;
  std::vector<unsigned char> linkWays;
  float radius = 0;
  dtNavMesh mesh;
  dtCrowd crowd;
  int agents = 0;

  void bakeTile(int x, int z, int side, const float *least, const float *greatest) {
    const int erosion = std::ceil(radius / VOXEL), border = erosion + 3, width = side + 2 * border;
    const int headroom = HEIGHT / VOXEL_HEIGHT, climb = CLIMB / VOXEL_HEIGHT, count = corners.size() / 3;
    const float from[] = {least[0] + (x * side - border) * VOXEL, least[1] - 1, least[2] + (z * side - border) * VOXEL};
    const float to[] = {from[0] + width * VOXEL, greatest[1] + 3, from[2] + width * VOXEL};
    std::vector<int> indices(count);
    for (int index = 0; index < count; ++index) indices[index] = index;
    std::vector<unsigned char> areas(count / 3);
    rcContext context;
    rcHeightfield solid;
    rcCompactHeightfield open;
    rcContourSet contours;
    rcPolyMesh polygons;
    require(rcCreateHeightfield(&context, solid, width, width, from, to, VOXEL, VOXEL_HEIGHT), "make the field");
    rcMarkWalkableTriangles(&context, 45, corners.data(), count, indices.data(), count / 3, areas.data());
    rcRasterizeTriangles(&context, corners.data(), areas.data(), count / 3, solid, climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, headroom, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, headroom, solid);
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    require(rcBuildCompactHeightfield(&context, headroom, climb, solid, open) &&
                rcErodeWalkableArea(&context, erosion, open) && rcBuildDistanceField(&context, open) &&
                rcBuildRegions(&context, open, border, 64, 400) &&
                rcBuildContours(&context, open, 1.3f, 120, contours) &&
                rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons) &&
                rcBuildPolyMeshDetail(&context, polygons, open, 6 * VOXEL, VOXEL_HEIGHT, *detail),
            "build the polygons");
    if (polygons.npolys > 0) addTile(x, z, polygons, *detail);
    rcFreePolyMeshDetail(detail);
  }

  void addTile(int x, int z, const rcPolyMesh &polygons, const rcPolyMeshDetail &detail) {
    const std::vector<unsigned short> flags(polygons.npolys + linkWays.size(), 1);
    const std::vector<float> linkRadii(linkWays.size(), 0.6f);
    const std::vector<unsigned char> linkAreas(linkWays.size(), 1);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts, params.vertCount = polygons.nverts;
    params.polys = polygons.polys, params.polyCount = polygons.npolys, params.nvp = polygons.nvp;
    params.polyFlags = flags.data(), params.polyAreas = polygons.areas;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts, params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris, params.detailTriCount = detail.ntris;
    params.offMeshConVerts = linkEnds.data(), params.offMeshConCount = linkWays.size();
    params.offMeshConRad = linkRadii.data(), params.offMeshConDir = linkWays.data();
    params.offMeshConAreas = linkAreas.data(), params.offMeshConFlags = flags.data();
    params.tileX = x, params.tileY = z;
    rcVcopy(params.bmin, polygons.bmin), rcVcopy(params.bmax, polygons.bmax);
    params.walkableHeight = HEIGHT, params.walkableRadius = radius, params.walkableClimb = CLIMB;
    params.cs = VOXEL, params.ch = VOXEL_HEIGHT;
    params.buildBvTree = true;
    unsigned char *data;
    int size;
    require(dtCreateNavMeshData(&params, &data, &size), "build a tile");
    require(dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)), "add a tile");
  }

  void bake() {
    int side, width, depth;
    std::string path;
    std::cin >> radius >> side >> path;
    float least[3], greatest[3];
    rcCalcBounds(corners.data(), corners.size() / 3, least, greatest);
    rcCalcGridSize(least, greatest, VOXEL, &width, &depth);
    const dtNavMeshParams params{{least[0], least[1], least[2]}, side * VOXEL, side * VOXEL, 256, 4096};
    require(dtStatusSucceed(mesh.init(&params)), "make the mesh");
    for (int z = 0; z * side < depth; ++z)
      for (int x = 0; x * side < width; ++x) bakeTile(x, z, side, least, greatest);
    require(crowd.init(MOST_AGENTS, radius, &mesh), "make the crowd");
    save(path);
  }

  void save(const std::string &path) const {
    std::vector<const dtMeshTile *> tiles;
    for (int index = 0; index < mesh.getMaxTiles(); ++index)
      if (mesh.getTile(index)->header) tiles.push_back(mesh.getTile(index));
    std::ofstream set(path + ".bin", std::ios::binary), obj(path + ".obj");
    const auto put = [&](const auto &value) { set.write(reinterpret_cast<const char *>(&value), sizeof value); };
    put('M' << 24 | 'S' << 16 | 'E' << 8 | 'T'), put(1), put(int(tiles.size())), put(*mesh.getParams());
    for (const dtMeshTile *tile : tiles) {
      put(mesh.getTileRef(tile)), put(tile->dataSize);
      set.write(reinterpret_cast<const char *>(tile->data), tile->dataSize);
      for (int index = 0; index < tile->header->offMeshBase; ++index) {
        const dtPoly &polygon = tile->polys[index];
        for (int corner = 0; corner < polygon.vertCount; ++corner) {
          const float *at = &tile->verts[3 * polygon.verts[corner]];
          obj << "v " << at[0] << " " << at[1] << " " << at[2] << "\n";
        }
        obj << "f";
        for (int back = polygon.vertCount; back > 0; --back) obj << " -" << back;
        obj << "\n";
      }
    }
  }

  dtPolyRef snap(Point &point) const {
    const float extents[] = {2, 1, 2};
    const Point asked = point;
    dtPolyRef polygon = 0;
    crowd.getNavMeshQuery()->findNearestPoly(asked.data(), extents, crowd.getFilter(0), &polygon, point.data());
    return polygon;
  }

  void path() const {
    Point from = readPoint(), to = readPoint();
    const dtPolyRef first = snap(from), last = snap(to);
    dtPolyRef corridor[MOST_POLYGONS];
    float bends[3 * MOST_POLYGONS], length = 0;
    int polygons = 0, count = 0;
    const dtNavMeshQuery &query = *crowd.getNavMeshQuery();
    query.findPath(first, last, from.data(), to.data(), crowd.getFilter(0), corridor, &polygons, MOST_POLYGONS);
    require(polygons > 0 && corridor[polygons - 1] == last, "find a path");
    query.findStraightPath(from.data(), to.data(), corridor, polygons, bends, nullptr, nullptr, &count, MOST_POLYGONS);
    for (int bend = 1; bend < count; ++bend) length += dtVdist2D(&bends[3 * bend - 3], &bends[3 * bend]);
    std::printf("%.3f\n", length);
  }

  // The settings are those of Recast's demo.
  void add() {
    Point start = readPoint(), goal = readPoint();
    dtCrowdAgentParams params{};
    std::cin >> params.maxSpeed;
    params.radius = radius, params.height = HEIGHT, params.maxAcceleration = 8;
    params.collisionQueryRange = 12 * radius, params.pathOptimizationRange = 30 * radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                         DT_CROWD_OBSTACLE_AVOIDANCE;
    require(crowd.addAgent(start.data(), &params) == agents, "add an agent");
    const dtPolyRef last = snap(goal);
    crowd.requestMoveTarget(agents++, last, goal.data());
  }

  void run() {
    float rate;
    int steps;
    std::cin >> rate >> steps;
    for (; steps > 0; --steps, crowd.update(1 / rate, nullptr)) {
      for (int agent = 0; agent < agents; ++agent) {
        const float *at = crowd.getAgent(agent)->npos;
        std::printf("%.3f %.3f %.3f ", at[0], at[1], at[2]);
      }
      std::printf("\n");
    }
  }
};

int main() {
  House house;
  const auto readPoints = [](int count, std::vector<float> &into) {
    while (count-- > 0)
      for (float value : readPoint()) into.push_back(value);
  };
  for (std::string order; std::cin >> order;) {
    if (order == "triangle") readPoints(3, house.corners);
    else if (order == "link") {
      readPoints(2, house.linkEnds);
      int isTwoWay;
      std::cin >> isTwoWay;
      house.linkWays.push_back(isTwoWay);
    } else if (order == "bake") house.bake();
    else if (order == "path") house.path();
    else if (order == "agent") house.add();
    else if (order == "run") house.run();
    else require(false, "read an order");
  }
}
