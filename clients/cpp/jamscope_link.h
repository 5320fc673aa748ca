// Sends a game's agents to Jamscope, where File > Listen for a game shows their jams. C++11.
//
//     jamscope::Link link(60);                  // ticks a second
//     link.cell(0.5);                           // about an agent's width
//     link.wall(10, 0, 11, 8);                  // once, or whenever it changes
//     for (auto& unit : units) link.agent(unit.id, unit.x, unit.z);
//     link.end_tick();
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

#ifdef _WIN32
#include <winsock2.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32.lib")
#endif
#else
#include <arpa/inet.h>
#include <cerrno>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace jamscope {

#if defined(JAMSCOPE_DISABLED) || (defined(UE_BUILD_SHIPPING) && UE_BUILD_SHIPPING)
constexpr bool kIsOn = false;
#else
constexpr bool kIsOn = true;
#endif

// This stands for no value. NaN does too, but -ffast-math lets a compiler assume that there is no NaN.
constexpr double kNone = DBL_MAX;

// What a game may say of an agent beside where it is.
struct Details {
    const char* group = "";
    const char* state = "";
    double radius = kNone, goal_x = kNone, goal_y = kNone;
};

class Link {
public:
    explicit Link(double ticks_a_second, int port = 7747) : port_(port) {
        if (!kIsOn) return;
        header_ = "tick,id,x,y,group,radius,goal_x,goal_y,state\n# fps: ";
        number(header_, ticks_a_second);
        header_ += '\n';
#ifdef _WIN32
        WSADATA data;
        WSAStartup(MAKEWORD(2, 2), &data);
#endif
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

    void agent(long long id, double x, double y, const Details& details = Details()) {
        if (!is_open()) return;
        has_rows_ = true;
        whole(tick_, ticks_);
        tick_ += ',';
        whole(tick_, id);
        field(tick_, x);
        field(tick_, y);
        word(tick_, details.group);
        for (double value : {details.radius, details.goal_x, details.goal_y}) {
            if (is_number(value)) field(tick_, value);
            else tick_ += ',';
        }
        word(tick_, details.state);
        tick_ += '\n';
    }

    // These hold for an agent until it is given another.
    void path(long long id, const float* points, int count) {
        if (!is_open()) return;
        lasting_ += "#@path,";
        whole(lasting_, id);
        list(lasting_, points, count);
    }
    void note(long long id, const char* text) {
        if (!is_open()) return;
        lasting_ += "#@note,";
        whole(lasting_, id);
        word(lasting_, text, "\r\n");
        lasting_ += '\n';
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
#ifdef _WIN32
    using Socket = SOCKET;
    static bool would_wait() { return WSAGetLastError() == WSAEWOULDBLOCK; }
#else
    using Socket = int;
    static bool would_wait() { return errno == EWOULDBLOCK || errno == EINPROGRESS || errno == EINTR; }
#endif
    static Socket none() { return static_cast<Socket>(-1); }

    void open() {
        is_open_ = true;
        unsent_ = header_;
        ticks_ = 0;
        is_level_sent_ = has_rows_ = false;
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

    void queue_level() {
        std::map<long long, const std::string*> in_order;
        for (const auto& entry : level_) in_order[entry.second] = &entry.first;
        for (const auto& entry : in_order) unsent_ += *entry.second;
        is_level_sent_ = true;
    }

    void connect() {
        const auto now = std::chrono::steady_clock::now();
        if (now >= retry_at_ && socket_ == none()) {
            retry_at_ = now + std::chrono::milliseconds(500);
            start_connecting();
        }
        if (socket_ == none()) return;
        pollfd state = {socket_, POLLOUT, 0};
#ifdef _WIN32
        WSAPoll(&state, 1, 0);
#else
        poll(&state, 1, 0);
#endif
        if (state.revents == POLLOUT) open();
        else if (state.revents != 0 || now >= retry_at_) disconnect();
    }

    void start_connecting() {
        if ((socket_ = socket(AF_INET, SOCK_STREAM, 0)) == none()) return;
        const int on = 1;
        setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
#ifdef SO_NOSIGPIPE
        setsockopt(socket_, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
#ifdef _WIN32
        u_long never_waits = 1;
        ioctlsocket(socket_, FIONBIO, &never_waits);
#else
        fcntl(socket_, F_SETFL, O_NONBLOCK);
#endif
        sockaddr_in address = {};
        address.sin_family = AF_INET;
        address.sin_port = htons(static_cast<unsigned short>(port_));
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        const auto* target = reinterpret_cast<const sockaddr*>(&address);
        if (::connect(socket_, target, sizeof address) != 0 && !would_wait()) disconnect();
    }

    void disconnect() {
#ifdef _WIN32
        if (socket_ != none()) closesocket(socket_);
#else
        if (socket_ != none()) close(socket_);
#endif
        socket_ = none();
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
#ifdef MSG_NOSIGNAL
        const int flags = MSG_NOSIGNAL;
#else
        const int flags = 0;
#endif
        const auto sent = send(socket_, unsent_.data(), static_cast<int>(unsent_.size()), flags);
        if (sent >= 0) unsent_.erase(0, static_cast<size_t>(sent));
        else if (!would_wait()) disconnect();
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
    Socket socket_ = none();
    std::FILE* file_ = nullptr;
    // The file's path until the first agent comes. A run without agents leaves the file as it is.
    std::string waiting_path_;
    bool is_open_ = false, is_level_sent_ = false, has_rows_ = false;
    long long ticks_ = 0, level_order_ = 0;
    std::chrono::steady_clock::time_point retry_at_;
    // The level's lines with their order, which are sent again on each connection.
    std::unordered_map<std::string, long long> level_;
    // `changes_` to the level and `lasting_` outlive a tick that is dropped.
    std::string header_, changes_, lasting_, tick_, unsent_;
};

}  // namespace jamscope
