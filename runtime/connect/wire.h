#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace txsc::connect {

using Clock = std::chrono::steady_clock;
using Duration = Clock::duration;

/// What came, or did not come, from the other side.
struct Arrival {
  enum class Kind { Line, Silence, Broken };
  Kind kind = Kind::Silence;
  std::size_t link = 0;
  /// A line's bytes without its LF or CRLF, or why the link broke: closed, reset, a line without end, nothing is read.
  std::string text;
  Clock::time_point time;  ///< when it was read
};

/// Lines to and from the other side, over numbered links.
class Wire {
 public:
  virtual ~Wire() = default;
  /// Adds the line end. A link that cannot take the line shows as a `Broken` arrival.
  virtual void send(std::size_t link, std::string_view line) = 0;
  /// Returns the moment something is there; with no patience, it only looks. A link breaks once, after its last line.
  virtual Arrival receive(Duration patience) = 0;
  /// For messages: `localhost:7890`.
  virtual std::string nameOf(std::size_t link) const = 0;
  /// How long to wait for a first line from a side that has given no sign of life, as pipes are open before it is up.
  virtual Duration timeToStart() const { return {}; }
};

struct Address {
  std::string host;
  std::uint16_t port = 0;
};

struct WireOptions {
  Duration connectTime = std::chrono::seconds(30);  ///< how long a system may take to start
  Duration sendTime = std::chrono::seconds(10);     ///< how long it may refuse to read
  std::size_t longestLine = std::size_t{64} << 20;
  std::function<void(const std::string&)> notify;  ///< told what is being waited for
  std::function<bool()> cancelled;                 ///< asked at least every 50 ms; ends any wait early
};

/// No connection could be made.
struct ConnectError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Connects to each address in order, and tries again while the system starts. Link `i` is `addresses[i]`.
std::unique_ptr<Wire> connectTo(const std::vector<Address>& addresses, const WireOptions& options);
/// Listens on all addresses at once, and returns when each has one client.
std::unique_ptr<Wire> listenOn(const std::vector<Address>& addresses, const WireOptions& options);

}  // namespace txsc::connect
