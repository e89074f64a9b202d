#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>

#include "ir/behaviour.h"
#include "runtime/process/channel_set.h"
#include "runtime/values/value.h"

namespace txsc::process {

using values::Value;
using values::Values;

struct Menu;
struct Term;
struct Transition;
using TermSpan = std::span<const Term* const>;
using TermList = boost::container::small_vector<const Term*, 16>;
using ValueList = boost::container::small_vector<Value, 8>;

template <class T, std::size_t InPlace>
std::span<const T> spanOf(const boost::container::small_vector<T, InPlace>& list) {
  return {list.data(), list.size()};
}

/// Parallel processes that share a channel tend to tell themselves apart by its first value.
inline std::uint64_t keyBit(Value value) {
  return std::uint64_t{1} << (values::hash(value) * 0x9e3779b97f4a7c15 >> 58);
}
inline constexpr std::uint64_t anyKey = ~std::uint64_t{0};

/// A behaviour with its values. Terms are hash-consed, so equal ones have one address.
struct Term {
  enum class Kind : std::uint8_t {
    Stop,
    Terminated,  ///< a whole behaviour after its EXIT
    Location,
    Guarded,   ///< the operand where the open conditions in `values` hold, and STOP elsewhere
    Assuming,  ///< a whole state with unknowns; `values` is its path condition
    Choice,
    Parallel,  ///< the operands are a multiset, sorted by hash; `bound` is what they synchronise on
    Hide,      ///< `bound` is what it hides
    Enable,    ///< the first operand, and the location that accepts its EXIT
    Disable,
    Interrupt,
    Suspended,  ///< a running interrupt handler, and the Interrupt that resumes after its EXIT
    Set,        ///< the states that a system may be in
  };

  std::uint64_t hash = 0;
  Kind kind = Kind::Stop;
  bool open = false;      ///< holds an unknown
  bool internal = false;  ///< may have an internal step
  bool wide = false;      ///< holds so many different parallel operands that a whole menu is costly
  ir::LocationId location;
  std::uint32_t depth = 0;  ///< how many operators lie inside each other in it
  std::uint64_t keys = 0;   ///< includes `keyBit` of the first value of each next offer
  ChannelSet initials;      ///< includes every channel of its next actions
  mutable const Menu* menus = nullptr;
  ChannelSet free;  ///< includes every channel that it will ever use
  TermSpan operands;
  ChannelSet bound;
  std::span<const Channel> channels;  ///< a location's arguments
  Values values;
  std::span<const ir::EdgeId> edges;  ///< a location's edges whose preconditions are not false

  /// What is remembered about a term that is a whole state, or a set of them.
  struct Facts {
    const Term* settled = nullptr;
    const Term* closure = nullptr;
    TermSpan internalTargets;
    const Transition* transitions = nullptr;
    std::uint64_t visit = 0;  ///< the last closure that reached it
    std::uint32_t number = 0;
  };
  mutable Facts* facts = nullptr;
  mutable const Term* moved = nullptr;  ///< during a collection

  /// The channel that a slot of a location stands for.
  Channel channelAt(ir::ChannelSlot slot) const {
    return slot < ir::reservedChannels ? slot : channels[slot - ir::reservedChannels];
  }
};

}  // namespace txsc::process
