#include "runtime/run/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/run/explain.h"

namespace txsc::run {
namespace {

using connect::Arrival;
using Kind = Refusal::Kind;

/// About what the buffers of one link hold. Reading this much from each counts as a whole quiescence time.
constexpr double bufferedBytes = 12 << 20;
/// How long the closing check may take to catch up with a system that talks quicker than the model follows.
constexpr Duration longestCatchingUp = std::chrono::minutes(2);

Duration longestQuiescence(const Timing& timing) {
  Duration longest = timing.quiescence;
  for (const auto& [channel, time] : timing.channelQuiescence) longest = std::max(longest, time);
  return longest;
}

}  // namespace

Judge::Judge(Walk& walk, connect::Wire& wire, const Links& links, const Timing& timing)
    : walk_(walk),
      wire_(wire),
      adapter_(walk, links),
      timing_(timing),
      reach_(longestQuiescence(timing)),
      timePerByte_(reach_ / (bufferedBytes * static_cast<double>(std::max<std::size_t>(adapter_.receivingLinks(), 1)))),
      history_(walk, links.addresses.size(), reach_) {
  walk.addObserver(history_);
}

Judge::~Judge() { walk_.removeObserver(history_); }

/// Gives a line or a silence. A broken link is noted, and shortens the wait to what other links may still deliver.
Arrival Judge::receive(Duration patience) {
  if (patience > Duration::zero())
    for (Observer* observer : walk_.observers()) observer->pause();
  for (const Duration deadline = clock_ + patience;; patience = std::max(deadline - clock_, Duration::zero())) {
    if (!breaks_.empty()) patience = timing_.ioTime;
    // A line that is there already took the system no time, however long a busy machine takes to hand it over.
    const bool waits = patience > Duration::zero();
    Arrival arrival = waits && unansweredLink_ ? Arrival() : wire_.receive(Duration::zero());
    if (waits && arrival.kind == Arrival::Kind::Silence) {
      const Clock::time_point start = Clock::now();
      arrival = wire_.receive(patience);
      // A wait that the machine drew out counts as what was asked for.
      clock_ += arrival.kind == Arrival::Kind::Silence ? patience : std::min(Clock::now() - start, patience);
    }
    clock_ += std::chrono::ceil<Duration>(timePerByte_ * static_cast<double>(arrival.text.size() + 1));
    walk_.checkInterrupt();
    if (arrival.kind == Arrival::Kind::Silence) return arrival;
    if (arrival.kind == Arrival::Kind::Broken)
      breaks_.push_back(std::move(arrival));
    else if (adapter_.receivesOn(arrival.link))
      return arrival;
    else if (clock_ >= deadline)
      return {};
  }
}

Judge::Sight Judge::look(Duration patience) {
  if (history_.heldCount() > 0) return placeHeld();
  Arrival arrival = receive(patience);
  if (arrival.kind == Arrival::Kind::Silence) return judgeBreak();
  std::optional<Event> event = decode(arrival);
  return event ? judge(std::move(*event)) : Sight::Refused;
}

Judge::Sight Judge::observe() {
  // A link that the model is done with may close meanwhile, which cuts a wait short.
  for (const Duration deadline = clock_ + quiescence(); clock_ < deadline;)
    if (const Sight sight = look(deadline - clock_); sight != Sight::Nothing) return sight;
  return judge({.step = {.direction = Direction::Out}, .sequence = sequence_++, .time = clock_});
}

Duration Judge::quiescence() {
  Duration longest = timing_.quiescence;
  if (const Duration start = wire_.timeToStart(); start > longest && walk_.owesOutput()) longest = start;
  if (timing_.channelQuiescence.empty()) return longest;
  for (const Label* output : walk_.alphabet().outputs) {
    for (process::Channel channel : output->channels) {
      const auto own = timing_.channelQuiescence.find(walk_.engine().program().channels[{channel}].name);
      if (own != timing_.channelQuiescence.end() && walk_.engine().enables(walk_.states(), *output))
        longest = std::max(longest, own->second);
    }
  }
  return longest;
}

Judge::Sight Judge::send(const Action& input, bool looksFirst) {
  const States next = walk_.after(walk_.states(), input);
  const Adapter::Message message = adapter_.encode(input);
  // The system gets time to read one socket before the next input comes on another.
  const bool mayOvertake = !timing_.keepsOrder && unansweredLink_ && *unansweredLink_ != message.link;
  // Where no other order will be searched, an output that has come has to be judged first.
  if (looksFirst || timing_.keepsOrder || history_.holdsInput())
    if (const Sight sight = look(mayOvertake ? timing_.ioTime : Duration::zero()); sight != Sight::Nothing)
      return sight;

  Event event{.step = {.direction = Direction::In, .action = input, .link = message.link, .line = message.line},
              .sequence = sequence_++,
              .time = clock_,
              .bytes = message.line.size()};
  if (next.empty()) return refuse(event.step);
  adapter_.send(wire_, message);
  unansweredLink_ = message.link;
  inputsSettleAt_ = clock_ + reach_;
  if (history_.heldCount() == 0) {
    accept(event, next);
  } else {
    event.line = message.line;
    history_.hold(std::move(event));
  }
  return Sight::Nothing;
}

Judge::Sight Judge::close(bool numbered) {
  const Clock::time_point end = Clock::now() + reach_;
  std::optional<std::uint64_t> cut;
  Sight sight = atRest_ ? Sight::Silence : Sight::Output;
  pastLastStep_ = true;
  while (sight == Sight::Output) {
    // Once an output can no longer have crossed an input, all that has been read so far has to find its place.
    if (!cut && lastOutputTime_ >= inputsSettleAt_ && Clock::now() >= end) cut = sequence_;
    if (cut && (history_.heldCount() == 0 || history_.oldestHeld().sequence >= *cut)) break;
    if (Clock::now() >= end + longestCatchingUp)
      throw values::Undecided({}, "the system talks too fast to tell whether it took the last inputs (--quiescence)");
    walk_.tidy();
    closing_ = !numbered || !walk_.hasStepsLeft();
    sight = observe();
  }
  return sight;
}

std::optional<Event> Judge::decode(Arrival& arrival) {
  std::string problem;
  std::optional<Action> action = adapter_.decode(arrival.link, arrival.text, problem);
  if (!action) {
    fail(Kind::UndecodableLine, {.link = arrival.link, .line = arrival.text}, problem);
    return std::nullopt;
  }
  unansweredLink_.reset();
  lastOutputTime_ = clock_;
  return Event{.step = {.direction = Direction::Out, .action = std::move(*action), .link = arrival.link},
               .sequence = sequence_++,
               .time = clock_,
               .bytes = arrival.text.size(),
               .line = std::move(arrival.text)};
}

Judge::Sight Judge::judge(Event event) {
  const Sight sight = event.step.action.isSilence() ? Sight::Silence : Sight::Output;
  if (sight == Sight::Silence) unansweredLink_.reset();
  event.step.line = event.line;
  const States next = walk_.after(walk_.states(), event.step.action);
  if (!next.empty()) {
    accept(event, next);
    return sight;
  }
  if (timing_.keepsOrder) return refuse(event.step);
  history_.hold(std::move(event));
  return placeHeld() == Sight::Refused ? Sight::Refused : sight;
}

void Judge::accept(Event& event, States next) {
  record(event.step, next);
  if (!timing_.keepsOrder) history_.add(std::move(event));
}

void Judge::record(Step& step, States next) {
  step.closing = closing_ && step.direction == Direction::Out;
  atRest_ = !walk_.record(step, next) && step.action.isSilence();
}

Judge::Sight Judge::placeHeld() {
  using Order = History::Order::Kind;
  History::Order order = history_.findNext();
  // A held line may have overtaken one on another link that is still to come. Going back far is costly, so that waits
  // until no more lines are there, and the held ones may double between two short searches.
  bool hasGoneBack = false;
  while (order.kind != Order::Found) {
    const std::size_t known = history_.heldCount();
    if (!holdMore(hasGoneBack, order)) return Sight::Refused;
    const bool isDry = history_.heldCount() == known;
    if (order.kind == Order::Found || (isDry && hasGoneBack)) break;
    order = history_.find(isDry ? History::mostEvents : History::recentEvents);
    hasGoneBack = isDry;
  }
  if (order.kind == Order::Found) {
    adopt(order);
    return Sight::Output;
  }

  refuse(history_.oldestHeld().step);
  if (order.kind == Order::TooMany) {
    failure_.verdict = Verdict::Inconclusive;
    failure_.reason += " is refused, but there are too many orders that the wire may have hidden (--quiescence)";
  }
  return Sight::Refused;
}

bool Judge::holdMore(bool waits, History::Order& order) {
  const Event& oldest = history_.oldestHeld();
  if (oldest.step.action.isSilence() || adapter_.receivingLinks() < 2) return true;
  const Duration deadline = oldest.time + reach_;
  const std::size_t enough = std::min(2 * history_.heldCount() + 64, History::mostHeld);
  while (order.kind != History::Order::Kind::Found && clock_ < deadline && history_.heldCount() < enough) {
    Arrival arrival = receive(std::exchange(waits, false) ? deadline - clock_ : Duration::zero());
    if (arrival.kind == Arrival::Kind::Silence) break;
    std::optional<Event> event = decode(arrival);
    if (!event) return false;
    history_.hold(std::move(*event));
    order = history_.findNext();
  }
  return true;
}

void Judge::adopt(const History::Order& order) {
  const bool isInTurn = order.places.size() == 1 && order.places.front().event == &history_.oldestHeld();
  for (std::size_t i = 0; i < order.places.size(); ++i) {
    if (!order.places[i].wasHeld) continue;
    walk_.moveTo(order.places[i].before);
    record(order.places[i].event->step, i + 1 < order.places.size() ? order.places[i + 1].before : order.states);
    reordered_ += isInTurn ? 0 : 1;
  }
  walk_.moveTo(order.states);
  crossings_ += order.places.size() > 1 && order.places.back().event->step.direction == Direction::In ? 1 : 0;
  const std::vector<Step> steps = history_.adopt(order);
  if (steps.size() > 1)
    for (Observer* observer : walk_.observers()) observer->reorder(steps);
}

Judge::Sight Judge::refuse(Step& step) {
  record(step, {});
  return fail(step.direction == Direction::In ? Kind::Input
              : step.action.isSilence()       ? Kind::Silence
                                              : Kind::Output,
              step, "");
}

Judge::Sight Judge::judgeBreak() {
  if (!breaks_.empty() && pastLastStep_ && timing_.mayLeaveAtEnd && (!unansweredLink_ || !walk_.afterSilence().empty()))
    return Sight::Silence;
  for (const Arrival& broken : std::exchange(breaks_, {})) {
    if (adapter_.isDoneWith(broken.link)) continue;
    return fail(
        Kind::BrokenLink, {.link = broken.link},
        fmt::format("{} ({}): {}", wire_.nameOf(broken.link), adapter_.channelsOn(broken.link), abridge(broken.text)));
  }
  return Sight::Nothing;
}

Judge::Sight Judge::fail(Kind kind, const Step& step, const std::string& reason) {
  const bool isAction = kind != Kind::UndecodableLine && kind != Kind::BrokenLink;
  failure_ = walk_.refuse(kind, isAction ? &step.action : nullptr, reason);
  Refusal& refusal = *failure_.refusal;
  if (!isAction) refusal.channel = adapter_.channelsOn(step.link);
  if (kind != Kind::Silence) refusal.link = wire_.nameOf(step.link);
  if (kind == Kind::Output || kind == Kind::UndecodableLine) refusal.line = abridge(step.line);
  history_.dropHeld();
  return Sight::Refused;
}

}  // namespace txsc::run
