// A step takes a few microseconds, so lines go over plain descriptors with no event loop or thread in between: one
// system call sends a line, two await and read one, and one looks.
#include "runtime/connect/stream_wire.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <deque>
#include <system_error>

#include "ir/source.h"

namespace txsc::connect {
namespace {

constexpr std::size_t chunkSize = std::size_t{64} << 10;
/// Reading stops while this much waits to be received, so that the other side is held back.
constexpr std::size_t mostQueuedBytes = std::size_t{32} << 20;
constexpr std::size_t longestQuote = 80;

bool isTransient(int error) { return error == EAGAIN || error == EINTR; }

std::string describeLoss(int error) {
  if (error == 0 || error == EPIPE) return "the connection was closed";
  if (error == ECONNRESET) return "the connection was reset";
  return "the connection was lost: " + std::generic_category().message(error);
}

std::string quoteStart(std::string_view text) {
  return '`' + ir::printable(text.substr(0, longestQuote)) + (text.size() > longestQuote ? "...`" : "`");
}

struct Link {
  Stream stream;
  std::string unfinishedLine;
  std::string outgoing;
  std::size_t sent = 0;  ///< bytes of `outgoing`
  Clock::time_point lastProgress;
  int writeError = 0;  ///< reported when the lines that came before it have been read
  bool owesAcknowledgement = false;

  bool isOpen() const { return static_cast<bool>(stream.input); }
  bool isSocket() const { return !stream.outputPipe; }
  int output() const { return isSocket() ? stream.input.number() : stream.outputPipe.number(); }

  void flush() {
    const std::string_view rest = std::string_view(outgoing).substr(sent);
    const ssize_t count = isSocket() ? ::send(output(), rest.data(), rest.size(), MSG_NOSIGNAL)
                                     : ::write(output(), rest.data(), rest.size());
    if (count >= 0) {
      sent += count;
      owesAcknowledgement = false;
    } else if (!isTransient(errno)) {
      writeError = errno;
    }
    if (sent == outgoing.size() || writeError != 0) {
      outgoing.clear();
      sent = 0;
    } else if (count > 0) {
      lastProgress = Clock::now();
    }
  }

  /// A system that leaves Nagle's algorithm on holds back its next packet until its last is acknowledged, and the
  /// kernel delays that by 40 ms in the hope of an answer.
  void acknowledge() {
    const int on = 1;
    if (std::exchange(owesAcknowledgement, false)) ::setsockopt(output(), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
  }
};

class StreamWire final : public Wire {
 public:
  StreamWire(std::vector<Stream> streams, WireOptions options) : options_(std::move(options)), chunk_(chunkSize) {
    for (Stream& stream : streams) {
      const Link& link = links_.emplace_back(Link{std::move(stream)});
      for (const int descriptor : {link.stream.input.number(), link.output()}) ::fcntl(descriptor, F_SETFL, O_NONBLOCK);
      isStarting_ |= !link.isSocket();
    }
  }

  void send(std::size_t index, std::string_view line) override {
    Link& link = links_.at(index);
    if (!link.isOpen() || link.writeError != 0) return;
    link.outgoing.append(line) += '\n';
    link.flush();
    if (std::exchange(isStarting_, false)) awaitStart(link);
    if (link.outgoing.empty()) return;

    link.lastProgress = Clock::now();
    while (!link.outgoing.empty() && !isCancelled()) {
      exchange(longestWait);
      if (!link.outgoing.empty() && Clock::now() - link.lastProgress > options_.sendTime)
        breakLink(index, fmt::format("the other side read nothing for {:g} s",
                                     std::chrono::duration<double>(options_.sendTime).count()));
    }
  }

  Arrival receive(Duration patience) override {
    if (arrivals_.empty() && !await(patience)) return {.time = Clock::now()};
    Arrival arrival = std::move(arrivals_.front());
    arrivals_.pop_front();
    queuedBytes_ -= sizeof(Arrival) + arrival.text.size();
    return arrival;
  }

  std::string nameOf(std::size_t index) const override { return links_.at(index).stream.name; }
  Duration timeToStart() const override { return isStarting_ ? options_.sendTime : Duration::zero(); }

 private:
  bool isCancelled() const { return options_.cancelled && options_.cancelled(); }

  /// A pipe takes a line before its system is up, whose start must not count as silence.
  void awaitStart(const Link& link) {
    const Clock::time_point start = Clock::now();
    for (int unread = 0; link.isOpen() && ::ioctl(link.output(), FIONREAD, &unread) == 0 && unread > 0;) {
      const Duration waited = Clock::now() - start;
      if (!arrivals_.empty() || waited > options_.sendTime || isCancelled()) return;
      exchange(std::clamp<Duration>(waited / 8, std::chrono::microseconds(200), longestWait));
    }
  }

  /// Silence needs a look that found nothing at the end of the wait: a tester that was held up must not blame the
  /// system.
  bool await(Duration patience) {
    const Clock::time_point start = patience > Duration::zero() ? Clock::now() : Clock::time_point{};
    for (Duration left = patience;; left = left > Duration::zero() ? patience - (Clock::now() - start) : left) {
      if (left > Duration::zero())
        for (Link& link : links_) link.acknowledge();
      const bool stirred = exchange(std::min(left, longestWait));
      if (!arrivals_.empty()) return true;
      if ((!stirred && left <= longestWait) || isCancelled()) return false;
    }
  }

  /// Waits until a link can be read or written, and then moves one chunk on each that can. Says whether the wait ended
  /// early.
  bool exchange(Duration patience) {
    const bool hasRoom = queuedBytes_ < mostQueuedBytes;
    watched_.clear();
    for (const Link& link : links_) {
      watched_.push_back({hasRoom ? link.stream.input.number() : -1, POLLIN, 0});
      watched_.push_back({link.outgoing.empty() ? -1 : link.output(), POLLOUT, 0});
    }
    if (pollFor(watched_, patience) == 0) return false;
    ++round_;
    for (std::size_t turn = 0; turn < links_.size(); ++turn) {
      const std::size_t index = (round_ + turn) % links_.size();
      if (watched_[2 * index + 1].revents != 0) links_[index].flush();
      if (watched_[2 * index].revents != 0) read(index);
    }
    return true;
  }

  void read(std::size_t index) {
    Link& link = links_[index];
    const ssize_t count = ::read(link.stream.input.number(), chunk_.data(), chunk_.size());
    if (count > 0) {
      link.owesAcknowledgement = link.isSocket();
      splitLines(index, {chunk_.data(), static_cast<std::size_t>(count)});
    } else if (count == 0 || !isTransient(errno)) {
      std::string reason = describeLoss(count == 0 ? link.writeError : errno);
      if (!link.unfinishedLine.empty()) reason += " in the middle of the line " + quoteStart(link.unfinishedLine);
      breakLink(index, std::move(reason));
    }
  }

  void splitLines(std::size_t index, std::string_view bytes) {
    const Clock::time_point now = Clock::now();
    std::string& line = links_[index].unfinishedLine;
    while (!bytes.empty()) {
      const std::size_t end = bytes.find('\n');
      line += bytes.substr(0, end);
      const std::size_t length = line.size() - (line.ends_with('\r') ? 1 : 0);
      if (length > options_.longestLine)
        return breakLink(index, fmt::format("a line had no end within {} bytes; it starts with {}",
                                            options_.longestLine, quoteStart(line)));
      if (end == std::string_view::npos) return;
      line.resize(length);
      enqueue({Arrival::Kind::Line, index, std::exchange(line, {}), now});
      bytes.remove_prefix(end + 1);
    }
  }

  void breakLink(std::size_t index, std::string reason) {
    links_[index] = Link{Stream{std::move(links_[index].stream.name)}};
    enqueue({Arrival::Kind::Broken, index, std::move(reason), Clock::now()});
  }

  void enqueue(Arrival arrival) {
    isStarting_ = false;
    queuedBytes_ += sizeof(Arrival) + arrival.text.size();
    arrivals_.push_back(std::move(arrival));
  }

  WireOptions options_;
  std::vector<Link> links_;
  std::vector<pollfd> watched_;  ///< the input and the output of each link
  std::vector<char> chunk_;
  std::deque<Arrival> arrivals_;
  std::size_t queuedBytes_ = 0;
  bool isStarting_ = false;
  std::size_t round_ = 0;  ///< so that each link in turn is read first
};

}  // namespace

std::unique_ptr<Wire> wireOver(std::vector<Stream> streams, const WireOptions& options) {
  return std::make_unique<StreamWire>(std::move(streams), options);
}

}  // namespace txsc::connect
