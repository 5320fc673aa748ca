// Sends a game's agents to Jamscope, where File > Listen for a game shows their jams. C++11.
//
//     jamscope::Link link(60);                  // ticks a second
//     link.cell(0.5);                           // about an agent's width
//     link.wall(10, 0, 11, 8);                  // once, or whenever it changes
//     for (auto& unit : units) link.agent(unit.id, unit.x, unit.z);
//     link.end_tick();
//
// A 3D game calls up and agent_3d instead, and gives its navigation mesh with navmesh and face.
// The environment variable JAMSCOPE_PORT sets the port, and JAMSCOPE_FILE makes it write to that file.
//
// No call waits for Jamscope. While it is away or slow, whole ticks are dropped.
// Define JAMSCOPE_DISABLED for the build that you ship, and every call does nothing. Unreal's Shipping
// configuration needs no such definition. Optimised builds still send, since crowds are tested in them.
// MIT or Apache-2.0, as you choose.
#pragma once

#include <cfloat>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

// It includes neither <windows.h> nor <unistd.h>, whose names clash with those of raylib and of many games.
#ifdef _WIN32
struct HINSTANCE__;
#ifndef _WINDOWS_
extern "C" __declspec(dllimport) HINSTANCE__* __stdcall LoadLibraryA(const char*);
extern "C" __declspec(dllimport) std::intptr_t(__stdcall* __stdcall GetProcAddress(HINSTANCE__*, const char*))();
#endif
#else
#include <arpa/inet.h>
#include <cerrno>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
extern "C" int close(int);
#endif

namespace jamscope {

#if defined(JAMSCOPE_DISABLED) || (defined(UE_BUILD_SHIPPING) && UE_BUILD_SHIPPING)
constexpr bool kIsOn = false;
#else
constexpr bool kIsOn = true;
#endif

// This stands for no value. NaN does too, but -ffast-math lets a compiler assume that there is no NaN.
constexpr double kNone = DBL_MAX;

constexpr int kPort = 7747;

// The axis that is the height in a 3D game.
enum class Up { Y, Z };

// Advice names the settings of this engine.
enum class Engine { Unreal, Detour };

// What a game may say of an agent beside where it is.
struct Details {
    const char* group = "";
    const char* state = "";
    double radius = kNone, goal_x = kNone, goal_y = kNone, goal_z = kNone;
    // How near its goal it has arrived, and how fast it wants to move. One that wants to stand is not stuck.
    double stopping_distance = kNone, desired_speed = kNone;
    // 1 if its navigation says that the path is finished, and 0 if not.
    double finished = kNone;
    // What findings call it, in place of its id. It is read when the id is first sent.
    const char* name = "";
};

// A connection to a port of this computer that never waits.
class Connection {
public:
    enum class State { Connecting, Connected, Failed };

#ifdef _WIN32
    bool exists() const { return socket_ != kNoSocket; }

    bool start(int port) {
        static void* data[128];
        static const int failure = find<int, unsigned short, void*>("WSAStartup")(0x202, data);
        if (failure != 0 || (socket_ = find<Socket, int, int, int>("socket")(kInternet, kStream, 0)) == kNoSocket) return false;
        const int on = 1;
        find<int, Socket, int, int, const void*, int>("setsockopt")(socket_, kTcp, kNoDelay, &on, sizeof on);
        unsigned long never_waits = 1;
        find<int, Socket, unsigned long, void*>("ioctlsocket")(socket_, kSetNonBlocking, &never_waits);
        const unsigned char address[16] = {kInternet, 0, static_cast<unsigned char>(port >> 8), static_cast<unsigned char>(port), 127, 0, 0, 1};
        return find<int, Socket, const void*, int>("connect")(socket_, address, sizeof address) == 0 || would_wait();
    }

    State state() {
        struct { Socket socket; short wanted, found; } events = {socket_, kWritable, 0};
        find<int, void*, unsigned long, int>("WSAPoll")(&events, 1, 0);
        return events.found == kWritable ? State::Connected : events.found != 0 ? State::Failed : State::Connecting;
    }

    // The bytes that it has sent, or -1 if the connection is lost.
    long write(const std::string& text) {
        static const auto send = find<int, Socket, const char*, int, int>("send");
        const int sent = send(socket_, text.data(), static_cast<int>(text.size()), 0);
        return sent < 0 && would_wait() ? 0 : sent;
    }

    void end() {
        if (exists()) find<int, Socket>("closesocket")(socket_);
        socket_ = kNoSocket;
    }

private:
    using Socket = std::uintptr_t;
    // Winsock's own values.
    enum : unsigned char { kInternet = 2, kStream = 1, kTcp = 6, kNoDelay = 1, kWritable = 0x10 };
    enum : Socket { kSetNonBlocking = 0x8004667e, kNoSocket = ~Socket(0) };
    enum { kWouldBlock = 10035 };

    template <typename Result, typename... Arguments>
    static auto find(const char* name) -> Result(__stdcall*)(Arguments...) {
        static const auto library = LoadLibraryA("ws2_32.dll");
        return reinterpret_cast<Result(__stdcall*)(Arguments...)>(reinterpret_cast<std::uintptr_t>(GetProcAddress(library, name)));
    }

    bool would_wait() const { return last_error_() == kWouldBlock; }

    Socket socket_ = kNoSocket;
    // It is found beforehand, since finding it may itself change the last error.
    int(__stdcall* last_error_)() = kIsOn ? find<int>("WSAGetLastError") : nullptr;
#else
    bool exists() const { return socket_ >= 0; }

    bool start(int port) {
        if ((socket_ = ::socket(AF_INET, SOCK_STREAM, 0)) < 0) return false;
        const int on = 1;
        setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
#ifdef SO_NOSIGPIPE
        setsockopt(socket_, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
        fcntl(socket_, F_SETFL, O_NONBLOCK);
        sockaddr_in address = {};
        address.sin_family = AF_INET;
        address.sin_port = htons(static_cast<unsigned short>(port));
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return ::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 || would_wait();
    }

    State state() {
        pollfd events = {socket_, POLLOUT, 0};
        poll(&events, 1, 0);
        return events.revents == POLLOUT ? State::Connected : events.revents != 0 ? State::Failed : State::Connecting;
    }

    // The bytes that it has sent, or -1 if the connection is lost.
    long write(const std::string& text) {
#ifdef MSG_NOSIGNAL
        const long sent = ::send(socket_, text.data(), text.size(), MSG_NOSIGNAL);
#else
        const long sent = ::send(socket_, text.data(), text.size(), 0);
#endif
        return sent < 0 && would_wait() ? 0 : sent;
    }

    void end() {
        if (exists()) ::close(socket_);
        socket_ = -1;
    }

private:
    static bool would_wait() { return errno == EWOULDBLOCK || errno == EINPROGRESS || errno == EINTR; }

    int socket_ = -1;
#endif
};

class Link {
public:
    explicit Link(double ticks_a_second, int port = kPort) : port_(port) {
        if (!kIsOn) return;
        header_ = "tick,id,x,y,group,radius,goal_x,goal_y,state,z,goal_z,stopping_distance,desired_speed,finished\n# fps: ";
        number(header_, ticks_a_second);
        header_ += '\n';
        if (port == kPort && *setting("JAMSCOPE_PORT")) port_ = std::atoi(setting("JAMSCOPE_PORT"));
        const char* path = setting("JAMSCOPE_FILE");
        if (*path && !write_to(path)) std::fprintf(stderr, "Jamscope cannot write %s\n", path);
    }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link() {
        if (!kIsOn) return;
        if (is_open_ && !file_) flush();
        if (file_) std::fclose(file_);
        disconnect();
    }

    // Writes to a file instead, flushed at every tick. Call it before the first. With the first agent,
    // an earlier run.csv moves to run-1.csv, run-2.csv and so on.
    bool write_to(const char* path) {
        if (!kIsOn) return true;
        if (!file_ && (file_ = std::fopen(path, "ab"))) {
            waiting_path_ = full_path(path);
            open();
        }
        return file_ != nullptr;
    }

    // Whether this tick is being sent. The game can skip its own work if not.
    bool is_open() const { return kIsOn && is_open_; }

    // The level, in the game's own units. Later shapes cover earlier ones.
    void name(const char* text) {
        if (!kIsOn) return;
        std::string entry = "#@name";
        word(entry, text);
        add_to_level(entry + '\n');
    }
    void cell(double side) {
        if (!kIsOn) return;
        std::string entry = "#@cell,";
        number(entry, side, 9);
        add_to_level(entry + '\n');
    }
    void y_points_up() {
        if (kIsOn) add_to_level("#@up\n");
    }
    void wall(double x0, double y0, double x1, double y1) { box("#@wall", x0, y0, x1, y1); }
    void floor(double x0, double y0, double x1, double y1) { box("#@floor", x0, y0, x1, y1); }
    void exit(double x0, double y0, double x1, double y1) { box("#@exit", x0, y0, x1, y1); }
    // Points are x, y, x, y and so on, and `count` is of points.
    void wall(const float* points, int count) { polygon("#@wall", points, count); }
    void floor(const float* points, int count) { polygon("#@floor", points, count); }

    // Call these two before the first agent, and before the navigation mesh.
    void up(Up axis) {
        if (kIsOn) add_to_level(axis == Up::Y ? "# up: y\n" : "# up: z\n");
    }
    void engine(Engine which) {
        if (kIsOn) add_to_level(which == Engine::Unreal ? "#@engine,unreal\n" : "#@engine,detour\n");
    }

    // Begins a 3D navigation mesh, in place of any other. Give all its parts before the tick ends. Its
    // regions are joined where their edges are within `across` of each other, and within `height` above.
    void navmesh(float across = 0, float height = 0) {
        const float reach[] = {across, height};
        navmesh_.clear();
        add_to_navmesh("#@navmesh", reach, 2);
    }
    // The faces that follow are another region or tile, with vertices of its own.
    void region() { add_to_navmesh("#@region", nullptr, 0); }
    // Corners are x, y, z, x, y, z and so on, and `count` is of corners.
    void face(const float* corners, int count) { add_to_navmesh("#@face", corners, 3 * count); }
    // A way off the mesh, such as a ladder or a jump.
    void off_mesh_link(const float* from, const float* to, bool two_way) {
        const float values[] = {from[0], from[1], from[2], to[0], to[1], to[2], two_way ? 1.0f : 0.0f};
        add_to_navmesh("#@link", values, 7);
    }

    void agent(long long id, double x, double y, const Details& details = Details()) {
        agent_3d(id, x, y, kNone, details);
    }
    // The position is on the game's own axes. Paths and drawings stay on the ground.
    void agent_3d(long long id, double x, double y, double z, const Details& details = Details()) {
        if (!is_open()) return;
        has_rows_ = true;
        if (named_.size() == kMostShapes) named_.clear();
        if (*details.name && named_.insert(id).second) say("#@agent,", id, details.name);
        whole(tick_, ticks_);
        tick_ += ',';
        whole(tick_, id);
        field(tick_, x);
        field(tick_, y);
        word(tick_, details.group);
        for (double value : {details.radius, details.goal_x, details.goal_y}) optional(tick_, value);
        word(tick_, details.state);
        for (double value : {z, details.goal_z, details.stopping_distance, details.desired_speed}) optional(tick_, value);
        tick_ += !is_number(details.finished) ? ",\n" : details.finished > 0 ? ",1\n" : ",0\n";
    }

    // These hold for an agent until it is given another.
    void path(long long id, const float* points, int count) {
        if (!is_open()) return;
        lasting_ += "#@path,";
        whole(lasting_, id);
        list(lasting_, points, count);
    }
    void note(long long id, const char* text) {
        if (is_open()) say("#@note,", id, text);
    }

    // These are drawn at this tick only.
    void line(const char* category, const float* points, int count) {
        if (draws("#@line", category)) list(tick_, points, count);
    }
    void circle(const char* category, double x, double y, double radius) {
        if (!draws("#@circle", category)) return;
        for (double value : {x, y, radius}) field(tick_, value);
        tick_ += '\n';
    }
    void label(const char* category, double x, double y, const char* text) {
        if (!draws("#@label", category)) return;
        for (double value : {x, y}) field(tick_, value);
        word(tick_, text, "\r\n");
        tick_ += '\n';
    }

    void end_tick() {
        if (!kIsOn) return;
        if (!is_open_) {
            if (port_ != 0) connect();
            return;
        }
        if (has_rows_ && !waiting_path_.empty() && !begin_file()) return disconnect();
        if (waiting_path_.empty() && unsent_.size() < kBacklog) {
            if (!is_level_sent_) queue_level();
            if (!is_navmesh_sent_) unsent_ += navmesh_;
            is_navmesh_sent_ = true;
            unsent_.append(changes_).append(tick_).append(lasting_).append("#@end\n");
            changes_.clear();
            lasting_.clear();
        }
        tick_.clear();
        ++ticks_;
        if (waiting_path_.empty()) flush();
        if (changes_.size() + lasting_.size() <= 16 * kBacklog) return;
        // Either a file's agents have not come yet, or Jamscope has stopped reading.
        if (file_) lasting_.clear();
        else disconnect();
    }

private:
    // A take holds no more shapes than kMostShapes.
    enum : size_t { kBacklog = 1 << 20, kMostShapes = 200000 };

    static const char* setting(const char* variable) {
#ifdef _MSC_VER
#pragma warning(suppress : 4996)
#endif
        const char* value = std::getenv(variable);
        return value ? value : "";
    }

    void open() {
        is_open_ = true;
        unsent_ = header_;
        ticks_ = 0;
        is_level_sent_ = is_navmesh_sent_ = has_rows_ = false;
        named_.clear();
    }

    // The game may change its working folder before the first agent comes.
    static std::string full_path(const char* path) {
#ifdef _WIN32
        char* full = _fullpath(nullptr, path, 0);
#else
        char* full = realpath(path, nullptr);
#endif
        const std::string result = full ? full : path;
        std::free(full);
        return result;
    }

    // A file holds one take, so the one before moves aside. If it cannot, the new take gets the spare name.
    bool begin_file() {
        std::string path;
        path.swap(waiting_path_);
        if (std::fseek(file_, 0, SEEK_END) != 0 || std::ftell(file_) == 0) return true;
        std::fclose(file_);
        const std::string spare = spare_path(path);
        file_ = std::fopen((std::rename(path.c_str(), spare.c_str()) == 0 ? path : spare).c_str(), "wb");
        if (!file_) port_ = 0;
        return file_ != nullptr;
    }

    static std::string spare_path(const std::string& path) {
        size_t dot = path.find_last_of("./\\");
        if (dot == std::string::npos || path[dot] != '.') dot = path.size();
        for (long long count = 1;; ++count) {
            std::string spare = path.substr(0, dot) + '-';
            whole(spare, count);
            spare += path.substr(dot);
            std::FILE* taken = std::fopen(spare.c_str(), "rb");
            if (!taken) return spare;
            std::fclose(taken);
        }
    }

    // A repeated shape only moves to the end, so a door that opens and closes does not grow the level.
    void add_to_level(const std::string& entry) {
        if (level_.size() < kMostShapes || level_.count(entry)) level_[entry] = ++level_order_;
        if (is_open_ && is_level_sent_) changes_ += entry;
    }

    void add_to_navmesh(const char* start, const float* values, int count) {
        if (!kIsOn) return;
        navmesh_ += start;
        for (int index = 0; index < count; ++index) field(navmesh_, values[index]);
        navmesh_ += '\n';
        is_navmesh_sent_ = false;
    }

    void say(const char* start, long long id, const char* text) {
        whole(lasting_ += start, id);
        word(lasting_, text, "\r\n");
        lasting_ += '\n';
    }

    void queue_level() {
        std::map<long long, const std::string*> in_order;
        for (const auto& entry : level_) in_order[entry.second] = &entry.first;
        for (const auto& entry : in_order) unsent_ += *entry.second;
        is_level_sent_ = true;
    }

    void connect() {
        const auto now = std::chrono::steady_clock::now();
        if (now >= retry_at_ && !connection_.exists()) {
            retry_at_ = now + std::chrono::milliseconds(500);
            if (!connection_.start(port_)) disconnect();
        }
        if (!connection_.exists()) return;
        const auto state = connection_.state();
        if (state == Connection::State::Connected) open();
        else if (state == Connection::State::Failed || now >= retry_at_) disconnect();
    }

    void disconnect() {
        connection_.end();
        is_open_ = false;
        changes_.clear();
        lasting_.clear();
    }

    void flush() {
        if (file_) {
            std::fwrite(unsent_.data(), 1, unsent_.size(), file_);
            std::fflush(file_);
            return unsent_.clear();
        }
        const long sent = connection_.write(unsent_);
        if (sent >= 0) unsent_.erase(0, static_cast<size_t>(sent));
        else disconnect();
    }

    bool draws(const char* figure, const char* category) {
        if (is_open()) word(tick_.append(figure), category);
        return is_open();
    }

    void box(const char* ground, double x0, double y0, double x1, double y1) {
        if (!kIsOn) return;
        std::string entry = ground;
        for (double value : {x0, y0, x1, y1}) field(entry, value);
        add_to_level(entry + '\n');
    }

    void polygon(const char* ground, const float* points, int count) {
        if (!kIsOn) return;
        std::string entry = ground;
        list(entry, points, count);
        add_to_level(entry);
    }

    static void list(std::string& out, const float* points, int count) {
        for (int index = 0; index < 2 * count; ++index) field(out, points[index]);
        out += '\n';
    }

    static void word(std::string& out, const char* text, const char* unfit = ",\"\r\n") {
        size_t at = out.size() + 1;
        out.append(",").append(text);
        while ((at = out.find_first_of(unfit, at)) != std::string::npos) out[at] = ' ';
    }

    static void field(std::string& out, double value) { number(out += ',', value); }

    static void optional(std::string& out, double value) {
        if (is_number(value)) field(out, value);
        else out += ',';
    }

    // It is false for NaN, infinity and kNone. It reads the exponent, since -ffast-math removes std::isnan.
    static bool is_number(double value) {
        std::uint64_t bits;
        std::memcpy(&bits, &value, sizeof bits);
        return (bits >> 52 & 0x7ff) < 1023 + 127;
    }

    // printf is slow, and writes a decimal comma in some locales.
    static void number(std::string& out, double value, int decimals = 3) {
        if (!is_number(value)) return void(out += "NaN");
        long long unit = 1;
        while (decimals-- > 0) unit *= 10;
        const double scaled = std::fabs(value) * static_cast<double>(unit) + 0.5;
        if (scaled >= 9e18) return void(out += "NaN");
        const long long all = static_cast<long long>(scaled);
        if (value < 0) out += '-';
        whole(out, all / unit);
        const size_t point = out.size();
        whole(out, unit + all % unit);
        out[point] = '.';
    }

    static void whole(std::string& out, long long value) {
        char digits[20], *start = digits + 20;
        unsigned long long rest = static_cast<unsigned long long>(value);
        if (value < 0) out += '-', rest = 0 - rest;
        do *--start = static_cast<char>('0' + rest % 10);
        while (rest /= 10);
        out.append(start, static_cast<size_t>(digits + 20 - start));
    }

    int port_;
    Connection connection_;
    std::FILE* file_ = nullptr;
    // The file's path until the first agent comes. A run without agents leaves the file as it is.
    std::string waiting_path_;
    bool is_open_ = false, is_level_sent_ = false, is_navmesh_sent_ = false, has_rows_ = false;
    long long ticks_ = 0, level_order_ = 0;
    std::chrono::steady_clock::time_point retry_at_;
    // The level's lines with their order, which are sent again on each connection.
    std::unordered_map<std::string, long long> level_;
    // The ids whose names have been sent.
    std::unordered_set<long long> named_;
    // `changes_` to the level and `lasting_` outlive a tick that is dropped.
    std::string header_, navmesh_, changes_, lasting_, tick_, unsent_;
};

}  // namespace jamscope
