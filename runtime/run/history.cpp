#include "runtime/run/history.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_set>

namespace txsc::run {
namespace {

constexpr std::size_t mostBytes = std::size_t{16} << 20;
/// States that one search may take a step from.
constexpr std::int64_t searchBudget = 1'000'000;

/// A stream keeps its order: the silences, and the inputs and the outputs of each link.
std::size_t streamOf(const Event& event) {
  return event.step.action.isSilence() ? 0 : 2 * event.step.link + (event.step.direction == Direction::In ? 1 : 2);
}

struct Stream {
  std::vector<Event*> accepted;
  std::deque<Event>* held;
};

/// A depth-first search through the ways of merging the streams.
class Search {
 public:
  Search(Walk& walk, Duration reach, std::vector<Stream> streams, std::int64_t& budget)
      : walk_(walk), reach_(reach), budget_(budget), streams_(std::move(streams)), taken_(streams_.size()) {
    for (const Stream& stream : streams_) accepted_ += stream.accepted.size();
  }

  /// Succeeds when every event that had a place has one again, and a held one too.
  bool extend(States states, std::size_t placedAgain, History::Order& order) {
    if (placedAgain == accepted_ && order.places.size() > accepted_) {
      order.states = states;
      return true;
    }
    if (!order.places.empty() && !seen_.emplace(taken_, states.term()).second) return false;
    for (std::size_t stream : candidates()) {
      budget_ -= static_cast<std::int64_t>(states.size());
      if (budget_ < 0) return false;
      const States next = walk_.after(states, head(stream)->step.action);
      if (next.empty()) continue;
      const bool wasHeld = taken_[stream] >= streams_[stream].accepted.size();
      order.places.push_back({head(stream), states, wasHeld});
      ++taken_[stream];
      if (extend(next, placedAgain + (wasHeld ? 0 : 1), order)) return true;
      --taken_[stream];
      order.places.pop_back();
    }
    return false;
  }

 private:
  using Positions = std::vector<std::uint32_t>;
  using Node = std::pair<Positions, const process::Term*>;
  using Streams = boost::container::small_vector<std::size_t, 4>;

  Event* head(std::size_t number) const {
    const Stream& stream = streams_[number];
    if (taken_[number] < stream.accepted.size()) return stream.accepted[taken_[number]];
    const std::size_t place = taken_[number] - stream.accepted.size();
    return place < stream.held->size() ? &(*stream.held)[place] : nullptr;
  }

  bool mayOvertake(const Event& later, const Event& earlier) const {
    return !later.step.action.isSilence() && !earlier.step.action.isSilence() && later.time - earlier.time <= reach_ &&
           !(later.step.direction == Direction::In && earlier.step.direction == Direction::Out);
  }

  /// The streams whose first event may come next, the earliest first.
  Streams candidates() const {
    Streams waiting;
    for (std::size_t stream = 0; stream < streams_.size(); ++stream)
      if (head(stream) != nullptr) waiting.push_back(stream);
    std::ranges::sort(waiting, {}, [&](std::size_t stream) { return head(stream)->sequence; });
    Streams possible;
    for (auto next = waiting.begin(); next != waiting.end(); ++next)
      if (std::all_of(waiting.begin(), next,
                      [&](std::size_t earlier) { return mayOvertake(*head(*next), *head(earlier)); }))
        possible.push_back(*next);
    return possible;
  }

  Walk& walk_;
  Duration reach_;
  std::int64_t& budget_;
  std::vector<Stream> streams_;
  Positions taken_;
  std::size_t accepted_ = 0;
  std::unordered_set<Node, boost::hash<Node>> seen_;
};

}  // namespace

History::History(Walk& walk, std::size_t links, Duration reach) : walk_(walk), reach_(reach), held_(2 * links + 1) {}

void History::add(Event event) {
  event.step.line = {};
  std::string().swap(event.line);
  bytes_ += event.bytes;
  events_.push_back(std::move(event));
  // A few always stay, however long their lines are.
  for (; events_.size() > mostEvents || (bytes_ > mostBytes && events_.size() > 8); events_.pop_front())
    bytes_ -= events_.front().bytes;
}

void History::hold(Event event) {
  Event& held = held_[streamOf(event)].emplace_back(std::move(event));
  held.step.line = held.line;
  ++heldCount_;
}

bool History::holdsInput() const {
  return heldCount_ > 0 && std::ranges::any_of(held_, [](const std::deque<Event>& stream) {
           return !stream.empty() && stream.front().step.direction == Direction::In;
         });
}

Event& History::oldestHeld() {
  const auto age = [](const std::deque<Event>& stream) {
    return stream.empty() ? ~std::uint64_t{0} : stream.front().sequence;
  };
  return std::ranges::min_element(held_, {}, age)->front();
}

void History::dropHeld() {
  for (std::deque<Event>& stream : held_) stream.clear();
  heldCount_ = 0;
}

History::Order History::search(std::size_t back, std::int64_t& budget) {
  std::vector<Stream> streams(held_.size());
  for (std::size_t number = 0; number < held_.size(); ++number) streams[number].held = &held_[number];
  const std::size_t first = events_.size() - back;
  for (std::size_t i = first; i < events_.size(); ++i) streams[streamOf(events_[i])].accepted.push_back(&events_[i]);
  std::erase_if(streams, [](const Stream& stream) { return stream.accepted.empty() && stream.held->empty(); });

  Order order;
  if (Search(walk_, reach_, std::move(streams), budget)
          .extend(back == 0 ? walk_.states() : events_[first].step.before, 0, order))
    order.kind = Order::Kind::Found;
  return order;
}

History::Order History::findNext() {
  std::int64_t budget = std::numeric_limits<std::int64_t>::max();
  return search(0, budget);
}

History::Order History::find(std::size_t farthest) {
  farthest = std::min(farthest, events_.size());
  std::int64_t budget = searchBudget;
  // The wrong turn is usually a recent one, so the search goes back by ever longer stretches.
  for (std::size_t searched = 0; searched < farthest;) {
    const std::size_t back = std::min(4 * searched + 1, farthest);
    if (Order order = search(back, budget); order.kind == Order::Kind::Found) return order;
    if (budget < 0) return {.kind = Order::Kind::TooMany};
    searched = back;
  }
  return {};
}

std::vector<Step> History::adopt(const Order& order) {
  std::vector<Event> events;
  for (const Order::Place& place : order.places) {
    Event& event = events.emplace_back(std::move(*place.event));
    event.step.before = place.before;
    event.step.number = walk_.steps() + events.size() - order.places.size();
    event.step.line = {};
  }
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (order.places[i].wasHeld) {
      held_[streamOf(events[i])].pop_front();
      --heldCount_;
    } else {
      bytes_ -= events[i].bytes;
      events_.pop_back();
    }
  }
  std::vector<Step> steps;
  for (Event& event : events) {
    steps.push_back(event.step);
    add(std::move(event));
  }
  return steps;
}

void History::keep(const Roots& roots) {
  for (Event& event : events_) {
    roots.keep(event.step.action);
    roots.keep(event.step.before);
  }
  for (std::deque<Event>& stream : held_)
    for (Event& event : stream) roots.keep(event.step.action);
}

}  // namespace txsc::run
