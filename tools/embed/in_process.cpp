#include "tools/embed/in_process.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace txsc::inline embed {

using connect::Arrival;

class Outputs::Mailbox {
 public:
  struct Link {
    std::string channel;
    bool isOutput;
  };

  explicit Mailbox(std::vector<Link> allLinks) : links(std::move(allLinks)) {}

  void put(Arrival arrival) {
    const std::lock_guard lock(mutex_);
    if (isClosed_) return;
    arrivals_.push_back(std::move(arrival));
    if (isAwaited_) filled_.notify_one();
  }

  Arrival take(connect::Duration patience, const std::atomic<bool>& stop) {
    std::unique_lock lock(mutex_);
    if (arrivals_.empty() && patience > connect::Duration::zero()) await(lock, patience, stop);
    if (arrivals_.empty()) return {};
    Arrival arrival = std::move(arrivals_.front());
    arrivals_.pop_front();
    return arrival;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    isClosed_ = true;
    arrivals_.clear();
  }

  const std::vector<Link> links;

 private:
  void await(std::unique_lock<std::mutex>& lock, connect::Duration patience, const std::atomic<bool>& stop) {
    constexpr std::chrono::milliseconds betweenLooksAtStop{50};
    const auto deadline = connect::Clock::now() + patience;
    isAwaited_ = true;
    for (auto now = deadline - patience; arrivals_.empty() && now < deadline && !stop; now = connect::Clock::now())
      filled_.wait_until(lock, std::min(deadline, now + betweenLooksAtStop));
    isAwaited_ = false;
  }

  std::mutex mutex_;
  std::condition_variable filled_;
  std::deque<Arrival> arrivals_;
  bool isAwaited_ = false;
  bool isClosed_ = false;
};

void Outputs::send(std::string_view channel, std::string_view line) const {
  const std::vector<Mailbox::Link>& links = mailbox_->links;
  const auto link =
      std::ranges::find_if(links, [&](const auto& each) { return each.isOutput && each.channel == channel; });
  if (link == links.end()) throw Error(fmt::format("the system has no output channel `{}`", ir::printable(channel)));
  mailbox_->put({Arrival::Kind::Line, static_cast<std::size_t>(link - links.begin()), std::string(line)});
}

namespace {

/// What the callback threw, if it did. An `Error` is a wrong call by the callback, and not the system's behaviour.
template <class Callback>
std::optional<std::string> crashOf(const Callback& callback) {
  try {
    callback();
    return std::nullopt;
  } catch (const Error&) {
    throw;
  } catch (const std::exception& thrown) {
    return fmt::format("threw an exception: {}", thrown.what());
  } catch (...) {
    return "threw an exception";
  }
}

class CallbackWire : public connect::Wire {
 public:
  CallbackWire(const System& system, std::vector<Outputs::Mailbox::Link> links, const std::atomic<bool>& stop)
      : system_(system), stop_(stop), mailbox_(std::make_shared<Outputs::Mailbox>(std::move(links))) {}
  ~CallbackWire() override { mailbox_->close(); }

  void begin() {
    if (!system_.reset) return;
    if (const auto crash = crashOf([&] { system_.reset(outputs_); }))
      throw connect::ConnectError("the system's `reset` " + *crash);
  }

  void send(std::size_t link, std::string_view line) override {
    if (hasCrashed_) return;
    line_ = line;
    const auto crash = crashOf([&] { system_.input(mailbox_->links[link].channel, line_, outputs_); });
    if (!crash) return;
    hasCrashed_ = true;
    for (std::size_t each = 0; each < mailbox_->links.size(); ++each)
      mailbox_->put({Arrival::Kind::Broken, (link + each) % mailbox_->links.size(), "it " + *crash});
  }

  Arrival receive(connect::Duration patience) override {
    return mailbox_->take(system_.synchronous ? connect::Duration::zero() : patience, stop_);
  }

  std::string nameOf(std::size_t /*link*/) const override { return "the system"; }

 private:
  const System& system_;
  const std::atomic<bool>& stop_;
  std::shared_ptr<Outputs::Mailbox> mailbox_;
  Outputs outputs_{mailbox_};
  std::string line_;  ///< a system may fork, and its child has no heap of values
  bool hasCrashed_ = false;
};

}  // namespace

std::unique_ptr<connect::Wire> wireTo(const System& system, const ir::Program& program,
                                      const ir::Connection& connection, const std::atomic<bool>& stop) {
  std::vector<Outputs::Mailbox::Link> links;
  links.reserve(connection.ports.size());
  for (const ir::Port& port : connection.ports) links.push_back({program.channels[port.channel].name, !port.sends});
  auto wire = std::make_unique<CallbackWire>(system, std::move(links), stop);
  wire->begin();
  return wire;
}

}  // namespace txsc::inline embed
