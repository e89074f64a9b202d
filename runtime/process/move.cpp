#include "runtime/process/move.h"

#include <algorithm>

namespace txsc::process {
namespace {

using Kind = Term::Kind;
using Channels = boost::container::small_vector<Channel, 4>;

/// Every location in the move has no other edge, and no location outside it can ever use a `synchronised` channel.
bool isExclusive(const Move& move, Channels synchronised) {
  const Term& source = *move.source;
  switch (source.kind) {
    case Kind::Location: return source.edges.size() == 1;
    case Kind::Hide:
    case Kind::Enable:
    case Kind::Suspended: return isExclusive(*move.parts[0].move, std::move(synchronised));
    case Kind::Disable:
    case Kind::Interrupt:
      return move.parts[0].operand == 0 && move.offers.empty() &&
             isExclusive(*move.parts[0].move, std::move(synchronised));
    case Kind::Parallel: break;
    case Kind::Stop:
    case Kind::Terminated:
    case Kind::Guarded:
    case Kind::Assuming:
    case Kind::Choice:
    case Kind::Set: return false;
  }

  for (const Offer& offer : move.offers)
    if (source.bound.contains(offer.channel)) synchronised.push_back(offer.channel);
  for (const Move::Part& part : move.parts)
    if (!isExclusive(*part.move, synchronised)) return false;
  if (synchronised.empty()) return true;
  auto part = move.parts.begin();
  for (std::uint32_t i = 0; i < source.operands.size(); ++i) {
    if (part != move.parts.end() && part->operand == i) {
      ++part;
    } else if (std::ranges::any_of(synchronised,
                                   [&](Channel each) { return source.operands[i]->free.contains(each); })) {
      return false;
    }
  }
  return true;
}

/// Whether `test` holds for each value that the move fixes, and the value at its place in the action. An
/// internal step fixes none, and has no label.
template <class Slot, class Test>
bool allFixed(const Move& move, const Label* label, Slot* values, Test test) {
  for (const Offer& offer : move.offers.subspan(move.exits() ? 1 : 0)) {
    Slot* next = values + label->startOf(offer.channel);
    for (std::size_t i = 0; i < offer.size(); ++i)
      if (!isHole(offer.values[i]) && !test(offer.values[i], next[i])) return false;
  }
  return true;
}

}  // namespace

bool matches(const Move& move, const Action& action) {
  return allFixed(move, action.label, action.values.data(), [](Value fixed, Value value) { return fixed == value; });
}

bool agree(const Move& move, Action& action) {
  return allFixed(move, action.label, action.values.data(), [](Value fixed, Value& value) {
    if (isHole(value)) value = fixed;
    return fixed == value;
  });
}

bool isConfluent(const Move& move) { return isExclusive(move, {}); }

const Move* internalChoiceOf(const Move& move) {
  if (!move.isExplicit) return nullptr;
  const Move* inner = &move;
  for (; inner->edge == nullptr; inner = inner->parts[0].move)
    if (inner->parts.size() > 1 || !inner->parts[0].move->offers.empty() || inner->source->kind == Kind::Choice ||
        (inner->source->kind != Kind::Parallel && inner->parts[0].operand > 0))
      return nullptr;
  return inner->source->initials.empty() ? inner : nullptr;
}

}  // namespace txsc::process
