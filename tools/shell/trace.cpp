#include "tools/shell/trace.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>

#include "runtime/run/log.h"

namespace txsc::shell {
namespace {

/// About twenty million short steps. A run without end must not fill the disk.
constexpr std::size_t mostGigabytes = 1;

[[noreturn]] void refuse() {
  throw run::UsageError(fmt::format("cannot keep the trace in a temporary file: {}", std::strerror(errno)));
}

}  // namespace

Trace::Trace(run::Walk& walk) : walk_(walk), file_(report::makeNamelessFile()) {
  walk.addObserver(*this);
  if (walk.setup().role != run::Role::Alone) wireOrder_.emplace(walk.engine(), *walk.setup().model, path());
}

std::string Trace::path() const { return fmt::format("/proc/self/fd/{}", fileno(file_.get())); }

bool Trace::isFull() const { return (wireOrder_ ? wireOrder_->size() : printedBytes_) >= mostGigabytes << 30; }

void Trace::step(const run::Step& step) {
  if (wireOrder_) {
    if (!isFull()) wireOrder_->step(step);
    ++highest_;
    if (!step.closing || step.refused) current_ = highest_;
    return;
  }
  wasRefused_ = step.refused;
  if (step.refused) return;
  if (current_ != highest_) branches_.emplace(highest_ + 1, current_);
  current_ = ++highest_;
  latest_[current_ % latest_.size()] = {current_, walk_.states()};
}

void Trace::reorder(std::span<const run::Step> latest) {
  if (wireOrder_ && !isFull()) wireOrder_->reorder(latest);
}

void Trace::printed(std::string_view lines) {
  if (wireOrder_ || wasRefused_ || isFull()) return;
  if (std::fwrite(lines.data(), 1, lines.size(), file_.get()) != lines.size()) refuse();
  printedBytes_ += lines.size();
}

void Trace::keep(const run::Roots& roots) {
  for (Remembered& each : latest_) roots.keep(each.states);
  roots.keep(retraced_);
}

Trace::Number Trace::ancestor(std::uint64_t steps) const {
  for (Number state = current_; state > 0;) {
    const auto [first, parent] = branchOf(state);
    if (steps <= state - first) return state - steps;
    steps -= state - first + 1;
    state = parent;
  }
  return 0;
}

void Trace::goTo(Number state) {
  const Remembered& remembered = latest_[state % latest_.size()];
  if (state != 0 && remembered.number == state) {
    retraced_ = remembered.states;
  } else {
    retraced_ = walk_.engine().initial(walk_.setup().model->behaviour);
    forEachStep(state, [&](Number, const run::Action& action, Number) { retraced_ = walk_.after(retraced_, action); });
  }
  walk_.moveTo(retraced_);
  current_ = state;
}

void Trace::forEachStep(Number state, const Visit& visit) {
  std::vector<std::pair<Number, Number>> stretches;  // first and last state, the latest stretch first
  for (Number last = state; last > 0; last = branchOf(last).second) stretches.emplace_back(branchOf(last).first, last);
  if (wireOrder_) wireOrder_->pause();
  if (std::fflush(file_.get()) != 0) refuse();

  run::LogReader log(walk_.engine(), path());
  for (Number from = 0, to = 1; !stretches.empty(); ++to) {
    walk_.checkInterrupt();
    walk_.tidy();
    const std::optional<run::Action> action = log.next();
    if (!action)
      throw run::UsageError(
          fmt::format("the trace breaks off before state {}{}", to,
                      isFull() ? fmt::format(": the shell keeps its first {} GB", mostGigabytes) : ""));
    if (to < stretches.back().first) continue;
    visit(std::exchange(from, to), *action, to);
    if (to == stretches.back().second) stretches.pop_back();
  }
}

}  // namespace txsc::shell
