#include "runtime/process/terms.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_set.hpp>

#include "runtime/process/restarts.h"

namespace txsc::process {
namespace {

using Kind = Term::Kind;

/// The most that a walk over a term needs for each operator that it enters.
constexpr std::size_t stackBytesPerLevel = 1024;

std::uint64_t mix(std::uint64_t seed, std::uint64_t word) {
  const auto product = static_cast<__uint128_t>(seed ^ word ^ 0x2d358dccaa6c78a5) * 0x9e3779b97f4a7c15;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

std::uint64_t hashOf(const Term& term) {
  std::uint64_t hash = mix(static_cast<std::uint64_t>(term.kind) << 32, term.location.index);
  for (Channel channel : term.channels) hash = mix(hash, channel);
  for (Value value : term.values) hash = mix(hash, values::hash(value));
  for (std::uint64_t word : term.bound.words()) hash = mix(hash, word);
  // Operand hashes are well mixed already, and a sum keeps wide terms quick. The first one gives an order to pairs.
  std::uint64_t sum = 0;
  for (const Term* operand : term.operands) sum += operand->hash;
  return term.operands.empty() ? hash : mix(mix(hash, term.operands.front()->hash), sum);
}

struct KnownHash {
  using is_avalanching = void;
  std::size_t operator()(const Term* term) const { return term->hash; }
};

struct Same {
  bool operator()(const Term* left, const Term* right) const {
    return left->hash == right->hash && left->kind == right->kind && left->location == right->location &&
           std::ranges::equal(left->operands, right->operands) && std::ranges::equal(left->channels, right->channels) &&
           std::ranges::equal(left->values, right->values) && left->bound == right->bound;
  }
};

/// By hash and not by address, so that a seed repeats.
bool precedes(const Term* left, const Term* right) { return left->hash < right->hash; }

/// An insertion sort, since most steps leave few operands out of place.
void resort(TermList& terms) {
  constexpr std::size_t fewPasses = 8;
  std::size_t shifts = 0;
  for (std::size_t next = 1; next < terms.size(); ++next) {
    const Term* term = terms[next];
    std::size_t place = next;
    for (; place > 0 && precedes(term, terms[place - 1]); --place) terms[place] = terms[place - 1];
    terms[place] = term;
    shifts += next - place;
    if (shifts > fewPasses * terms.size()) {
      std::ranges::sort(terms, precedes);
      return;
    }
  }
}

void sortAsSet(TermList& terms) {
  std::ranges::sort(terms, precedes);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
}

/// Replaces each term that `isNested` by its operands.
template <class IsNested>
void flatten(TermList& terms, IsNested isNested) {
  for (std::size_t i = 0, count = terms.size(); i < count; ++i) {
    if (!isNested(terms[i])) continue;
    const TermSpan inner = terms[i]->operands;
    terms[i] = inner.front();
    terms.insert(terms.end(), inner.begin() + 1, inner.end());
  }
}

std::uint64_t keysOf(const ir::Offer& offer, Values variables) {
  if (offer.items.empty()) return 0;
  const std::optional<ir::Formula>& first = offer.items.front().value;
  const bool isPlain = first && first->kind == ir::Formula::Kind::Variable && variables[first->index].isInline();
  return isPlain ? keyBit(variables[first->index]) : anyKey;
}

bool hasManyDifferent(TermSpan sorted) {
  constexpr std::size_t few = 12;
  std::size_t different = 1;
  for (std::size_t i = 1; i < sorted.size() && different <= few; ++i) different += sorted[i] != sorted[i - 1] ? 1 : 0;
  return different > few;
}

/// A HIDE takes the lowest numbers that its frame does not use, so the widest frame bounds them.
std::size_t channelCount(const ir::Program& program) {
  std::uint32_t widest = 0;
  for (const ir::Process& process : program.processes) widest = std::max(widest, process.frame.channels);
  for (const ir::Edge& edge : program.edges) widest = std::max(widest, edge.frame.channels);
  const bool hides = std::ranges::any_of(program.behaviours, [](const ir::Behaviour& behaviour) {
    return std::holds_alternative<ir::Hide>(behaviour.node);
  });
  return program.channels.size() + (hides ? widest : 0);
}

}  // namespace

/// Most terms are new, which this table can tell from a byte for each entry.
struct Terms::Table : boost::unordered_flat_set<const Term*, KnownHash, Same> {};

Terms::Terms(const ir::Program& program, const Limits& limits)
    : program_(program),
      mostProcesses_(limits.processes),
      mostDepth_(stack_.bytesLeft() / stackBytesPerLevel),
      setWidth_((channelCount(program) + 63) / 64),
      arena_(limits.bytes),
      old_(limits.bytes),
      table_(std::make_unique<Table>()),
      stop_(intern({})) {}

Terms::~Terms() = default;

const Term* Terms::guarded(Value condition, const Term* body) {
  if (condition.isTrue()) return body;
  if (condition.isFalse() || body == stop_) return stop_;
  return intern({.kind = Kind::Guarded, .operands = {&body, 1}, .values = {&condition, 1}});
}

const Term* Terms::assuming(Values pathCondition, const Term* body) {
  if (pathCondition.empty()) return body;
  return intern({.kind = Kind::Assuming, .operands = {&body, 1}, .values = pathCondition});
}

const Term* Terms::choice(TermList& alternatives) {
  flatten(alternatives, [](const Term* term) { return term->kind == Kind::Choice; });
  alternatives.erase(std::remove(alternatives.begin(), alternatives.end(), stop_), alternatives.end());
  if (alternatives.size() > 1) sortAsSet(alternatives);
  if (alternatives.size() <= 1) return alternatives.empty() ? stop_ : alternatives.front();
  return intern({.kind = Kind::Choice, .operands = spanOf(alternatives)});
}

const Term* Terms::parallel(ChannelSet synchronised, TermList& operands) {
  flatten(operands, [&](const Term* term) { return term->kind == Kind::Parallel && term->bound == synchronised; });
  dropStopped(synchronised, operands);
  if (operands.size() == 1) return operands.front();
  if (operands.size() > mostProcesses_)
    throw values::Undecided({},
                            fmt::format("more than {} processes run in parallel (--max-processes)", mostProcesses_));
  resort(operands);
  return intern({.kind = Kind::Parallel, .operands = spanOf(operands), .bound = synchronised});
}

/// One STOP stays if it blocks something.
void Terms::dropStopped(ChannelSet synchronised, TermList& operands) {
  const auto end = std::remove(operands.begin(), operands.end(), stop_);
  if (end == operands.end()) return;
  operands.erase(end, operands.end());
  ChannelSet usable = newChannelSet();
  usable.compose(operands, [](const Term* operand) { return operand->free; }, synchronised);
  if (operands.empty() || usable.meets(synchronised)) operands.push_back(stop_);
}

const Term* Terms::hide(ChannelSet hidden, const Term* body) {
  if (!hidden.meets(body->free)) return body;
  ChannelSet used = copy(hidden);
  used.keep(body->free);
  if (body->kind == Kind::Hide) {
    used.add(body->bound);
    body = body->operands.front();
  }
  return intern({.kind = Kind::Hide, .operands = {&body, 1}, .bound = used});
}

const Term* Terms::binary(Kind kind, const Term* left, const Term* right) {
  if (kind == Kind::Enable || kind == Kind::Suspended) {
    if (!left->free.contains(ir::exitChannel)) return left;
  } else if (right == stop_) {
    return left;
  } else if (kind == Kind::Disable) {
    if (left == stop_) return right;
    if (left->kind == Kind::Disable && left->operands[1] == right && exitsOrRearms(program_, *right)) return left;
  }
  const std::array operands{left, right};
  return intern({.kind = kind, .operands = operands});
}

const Term* Terms::set(TermList& states) {
  if (states.size() > 1) sortAsSet(states);
  return states.size() == 1 ? states.front() : intern({.kind = Kind::Set, .operands = spanOf(states)});
}

ChannelSet Terms::newChannelSet() {
  const auto words = arena_.array<std::uint64_t>(setWidth_);
  words.front() = 0;
  if (setWidth_ > 1) std::ranges::fill(words, 0);
  return ChannelSet(words);
}

Term::Facts& Terms::factsOf(const Term* state) {
  if (state->facts == nullptr) state->facts = arena_.make(Term::Facts{});
  return *state->facts;
}

const Term* Terms::intern(Term term) {
  const Term* known = find(term);
  return known != nullptr ? known : add(term);
}

const Term* Terms::find(Term& term) const {
  term.hash = hashOf(term);
  const auto known = table_->find(&term);
  return known == table_->end() ? nullptr : *known;
}

const Term* Terms::add(Term term) {
  summarise(term);
  if (term.depth > mostDepth_) values::StackGauge::refuse("the operators inside each other in a state");
  return store(term);
}

void Terms::summarise(Term& term) {
  term.initials = newChannelSet();
  term.free = newChannelSet();
  term.open = std::ranges::any_of(term.values, [](Value value) { return value.isOpen(); });
  for (const Term* operand : term.operands) {
    term.open |= operand->open;
    term.internal |= operand->internal;
    term.wide |= operand->wide;
    term.keys |= operand->keys;
    term.depth = std::max(term.depth, operand->depth + 1);
  }
  const auto offer = [&](const Term* operand, bool hidesExit) {
    term.initials.add(operand->initials);
    term.free.add(operand->free);
    if (!hidesExit) return;
    term.internal |= operand->initials.contains(ir::exitChannel);
    term.initials.remove(ir::exitChannel);
    term.free.remove(ir::exitChannel);
  };

  switch (term.kind) {
    case Kind::Stop:
    case Kind::Terminated: break;
    case Kind::Location:
      for (Channel channel : {ir::qstepChannel, ir::hitChannel, ir::missChannel}) term.free.add(channel);
      if (program_.locations[term.location].mayExit) term.free.add(ir::exitChannel);
      for (Channel channel : term.channels) term.free.add(channel);
      for (ir::EdgeId id : term.edges) {
        const ir::Edge& edge = program_.edges[id];
        term.internal |= edge.offers.empty();
        for (const ir::Offer& each : edge.offers) {
          term.initials.add(term.channelAt(each.channel));
          term.keys |= keysOf(each, term.values);
        }
      }
      break;
    case Kind::Guarded:
    case Kind::Assuming:
    case Kind::Choice:
    case Kind::Disable:
    case Kind::Set:
      for (const Term* operand : term.operands) offer(operand, false);
      break;
    case Kind::Parallel:
      term.wide |= hasManyDifferent(term.operands);
      term.initials.compose(term.operands, [](const Term* operand) { return operand->initials; }, term.bound);
      term.free.compose(term.operands, [](const Term* operand) { return operand->free; }, term.bound);
      break;
    case Kind::Hide:
      offer(term.operands[0], false);
      term.internal |= term.initials.meets(term.bound);
      term.initials.remove(term.bound);
      term.free.remove(term.bound);
      break;
    case Kind::Enable:
    case Kind::Suspended:
      term.internal = term.operands[0]->internal;
      offer(term.operands[0], true);
      term.free.add(term.operands[1]->free);
      break;
    case Kind::Interrupt:
      offer(term.operands[1], true);
      offer(term.operands[0], false);
      break;
  }
}

const Term* Terms::store(Term term) {
  term.operands = arena_.copy(term.operands);
  term.bound = copy(term.bound);
  term.channels = arena_.copy(term.channels);
  term.values = arena_.copy(term.values);
  term.edges = arena_.copy(term.edges);
  return *table_->insert(arena_.make(term)).first;
}

void Terms::beginCollection() {
  std::swap(arena_, old_);
  const std::size_t count = table_->size();
  table_->clear();
  table_->reserve(count);
  stop_ = keep(stop_, {});
}

const Term* Terms::keep(const Term* term, const values::Relocate& relocate) {
  if (term->moved != nullptr) return term->moved;
  TermList operands;
  for (const Term* operand : term->operands) operands.push_back(keep(operand, relocate));
  ValueList values;
  for (Value value : term->values) values.push_back(value.isInline() ? value : relocate(value));

  Term kept = *term;
  kept.operands = spanOf(operands);
  kept.values = spanOf(values);
  kept.initials = copy(term->initials);
  kept.free = copy(term->free);
  kept.menus = nullptr;
  kept.facts = nullptr;
  return term->moved = store(kept);
}

}  // namespace txsc::process
