// Sends a game's agents to Jamscope, where File > Listen for a game shows their jams. C++11.
//
//     jamscope::Link link(60);                  // ticks a second
//     link.cell(0.5);                           // about an agent's width
//     link.wall(10, 0, 11, 8);                  // once, or whenever it changes
//     for (auto& unit : units) link.agent(unit.id, unit.x, unit.z);
//     link.end_tick();
//
// No call waits for Jamscope. While it is away or slow, whole ticks are dropped.
// MIT or Apache-2.0, as you choose.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>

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

// What a game may say of an agent beside where it is.
struct Details {
    const char* group = "";
    const char* state = "";
    double radius = NAN, goal_x = NAN, goal_y = NAN;
};

class Link {
public:
    explicit Link(double ticks_a_second, int port = 7747) : port_(port) {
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
        if (is_open_ && !file_) flush();
        if (file_) std::fclose(file_);
        disconnect();
    }

    // Writes to a file instead, flushed at every tick. Call it before the first.
    bool write_to(const char* path) {
        if (!file_ && (file_ = std::fopen(path, "wb"))) open();
        return file_ != nullptr;
    }

    // Whether this tick is being sent. The game can skip its own work if not.
    bool is_open() const { return is_open_; }

    // The level, in the game's own units. Later shapes cover earlier ones.
    void name(const char* text) { level_ += "#@name"; word(level_, text); level_ += '\n'; }
    void cell(double side) { level_ += "#@cell,"; number(level_, side, 9); level_ += '\n'; }
    void y_points_up() { level_ += "#@up\n"; }
    void wall(double x0, double y0, double x1, double y1) { box("#@wall", x0, y0, x1, y1); }
    void floor(double x0, double y0, double x1, double y1) { box("#@floor", x0, y0, x1, y1); }
    void exit(double x0, double y0, double x1, double y1) { box("#@exit", x0, y0, x1, y1); }
    // Points are x, y, x, y and so on, and `count` is of points.
    void wall(const float* points, int count) { level_ += "#@wall"; list(level_, points, count); }
    void floor(const float* points, int count) { level_ += "#@floor"; list(level_, points, count); }

    void agent(long long id, double x, double y, const Details& details = Details()) {
        if (!is_open_) return;
        whole(tick_, ticks_);
        tick_ += ',';
        whole(tick_, id);
        field(tick_, x);
        field(tick_, y);
        word(tick_, details.group);
        for (double value : {details.radius, details.goal_x, details.goal_y}) {
            if (std::isnan(value)) tick_ += ',';
            else field(tick_, value);
        }
        word(tick_, details.state);
        tick_ += '\n';
    }

    // These hold for an agent until it is given another.
    void path(long long id, const float* points, int count) {
        if (!is_open_) return;
        lasting_ += "#@path,";
        whole(lasting_, id);
        list(lasting_, points, count);
    }
    void note(long long id, const char* text) {
        if (!is_open_) return;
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
        if (!is_open_) return connect();
        if (unsent_.size() < kBacklog) {
            unsent_.append(level_, level_sent_, std::string::npos);
            unsent_.append(tick_).append(lasting_).append("#@end\n");
            level_sent_ = level_.size();
            lasting_.clear();
        }
        tick_.clear();
        ++ticks_;
        flush();
        // Jamscope has stopped reading, so start afresh.
        if (lasting_.size() > 16 * kBacklog) disconnect();
    }

private:
    enum : size_t { kBacklog = 1 << 20 };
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
        level_sent_ = ticks_ = 0;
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
        if (is_open_) word(tick_.append(figure), category);
        return is_open_;
    }

    void box(const char* ground, double x0, double y0, double x1, double y1) {
        level_ += ground;
        for (double value : {x0, y0, x1, y1}) field(level_, value);
        level_ += '\n';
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

    // printf is slow, and writes a decimal comma in some locales.
    static void number(std::string& out, double value, int decimals = 3) {
        long long unit = 1;
        while (decimals-- > 0) unit *= 10;
        const double scaled = std::fabs(value) * static_cast<double>(unit) + 0.5;
        if (!(scaled < 9e18)) return void(out += "NaN");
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
    bool is_open_ = false;
    long long ticks_ = 0;
    size_t level_sent_ = 0;
    std::chrono::steady_clock::time_point retry_at_;
    // `level_` is sent again on each connection, and `lasting_` outlives a tick that is dropped.
    std::string header_, level_, lasting_, tick_, unsent_;
};

}  // namespace jamscope
