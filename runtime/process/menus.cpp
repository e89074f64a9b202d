#include "runtime/process/menus.h"

#include <algorithm>

namespace txsc::process {

struct Menu {
  std::uint64_t key;
  Moves moves;
  const Menu* next;
};

namespace {

using Kind = Term::Kind;
using OfferList = boost::container::small_vector<Offer, 4>;
using PartList = boost::container::small_vector<Move::Part, 8>;

// The keys of menus start with a channel.
constexpr std::uint64_t everyCopyKey = std::uint64_t{1} << 32;
constexpr std::uint64_t labelKey = std::uint64_t{2} << 32;

const Menu* recall(const Term* term, std::uint64_t key) {
  const Menu* menu = term->menus;
  while (menu != nullptr && menu->key != key) menu = menu->next;
  return menu;
}

/// Whether the term takes `channel` out of the actions of that operand.
bool hides(const Term* term, std::uint32_t operand, Channel channel) {
  if (term->kind == Kind::Hide) return term->bound.contains(channel);
  return channel == ir::exitChannel && (term->kind == Kind::Enable || term->kind == Kind::Suspended ||
                                        (term->kind == Kind::Interrupt && operand == 1));
}

bool touches(const Move* move, ChannelSet channels) {
  return std::ranges::any_of(move->offers, [&](const Offer& offer) { return channels.contains(offer.channel); });
}

/// Each partner with a choice multiplies the moves. Beyond a few it pays to drop at once those that their guards rule
/// out.
bool hasManyPartners(Moves moves) {
  constexpr int few = 4;
  int edges = 0;
  for (const Move* move : moves)
    if (move != nullptr && edges <= few) move->forEachEdge([&](const Move&) { ++edges; });
  return edges > few;
}

}  // namespace

Menus::Menus(values::Evaluator& evaluator, solve::Solver& solver, Terms& terms, Unfolder& unfolder)
    : program_(terms.program()), terms_(terms), unfolder_(unfolder), trial_(evaluator, solver, terms, unfolder) {}

Moves Menus::labelled(const Term* state, const Label& label, Focus focus) {
  const Moves first = on(state, {.channel = label.channels.front(), .focus = focus});
  const auto isSingle = [](const Move* move) { return move->offers.size() == 1; };
  if (first.empty() || (label.channels.size() == 1 && std::ranges::all_of(first, isSingle))) return first;
  const bool isWhole = !state->wide || focus.isAll();
  if (const Menu* menu = isWhole ? recall(state, labelKey | label.number) : nullptr) return menu->moves;
  MoveList moves;
  for (const Move* move : first) extend(move, label, moves);
  return isWhole ? remember(state, labelKey | label.number, moves) : terms_.arena().copy(moves);
}

void Menus::extend(const Move* move, const Label& label, MoveList& moves) {
  for (const Offer& offer : move->offers)
    if (offer.channel != ir::exitChannel && !label.contains(offer.channel)) return;
  const auto missing = std::ranges::find_if(label.channels, [&](Channel each) { return !move->offerOn(each); });
  if (missing == label.channels.end()) return moves.push_back(move);
  for (const Move* other : on(move->source, {*missing, true}))
    if (const Move* both = merge(move, other)) extend(both, label, moves);
}

Moves Menus::on(const Term* term, Query query) {
  if (query.channel == internalStep ? !term->internal : !term->initials.contains(query.channel)) return {};
  const std::uint64_t key = query.channel | (query.everyCopy && term->kind != Kind::Location ? everyCopyKey : 0);
  if (!term->wide) query.focus = {};
  if (const Menu* menu = query.focus.isAll() ? recall(term, key) : nullptr) return menu->moves;
  MoveList moves;
  generate(term, query, moves);
  return query.focus.isAll() ? remember(term, key, moves) : terms_.arena().copy(moves);
}

Moves Menus::remember(const Term* term, std::uint64_t key, const MoveList& moves) {
  Arena& arena = terms_.arena();
  term->menus = arena.make(Menu{key, arena.copy(moves), term->menus});
  return term->menus->moves;
}

void Menus::generate(const Term* term, Query query, MoveList& moves) {
  switch (term->kind) {
    case Kind::Stop:
    case Kind::Terminated:
    case Kind::Set: break;
    case Kind::Location:
      for (ir::EdgeId id : term->edges) {
        const ir::Edge& edge = program_.edges[id];
        const auto isAsked = [&](const ir::Offer& offer) { return term->channelAt(offer.channel) == query.channel; };
        if (edge.offers.empty() ? query.channel == internalStep : std::ranges::any_of(edge.offers, isAsked))
          if (const Move* move = ofEdge(term, edge)) moves.push_back(move);
      }
      break;
    case Kind::Guarded:
    case Kind::Assuming:
    case Kind::Choice:
    case Kind::Hide:
    case Kind::Disable:
    case Kind::Interrupt:
      for (std::uint32_t operand = 0; operand < term->operands.size(); ++operand)
        ofOperand(term, operand, query, moves);
      break;
    case Kind::Enable:
    case Kind::Suspended: ofOperand(term, 0, query, moves); break;
    case Kind::Parallel: ofParallel(term, query, moves); break;
  }
}

const Move* Menus::ofEdge(const Term* location, const ir::Edge& edge) {
  const Value* variables = location->values.data();
  Move move{.source = location, .edge = &edge, .unchecked = location->open};
  if (edge.guard && !edge.symbolic && !location->open && !unfolder_.evaluate(*edge.guard, variables).isTrue())
    return nullptr;

  for (const ir::Offer& declared : edge.offers) {
    const auto values = terms_.arena().array<Value>(declared.items.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const ir::Item& item = declared.items[i];
      values[i] = item.value ? unfolder_.evaluate(*item.value, variables) : hole;
      // A failure is an error only if the action can happen, which the firing finds out.
      move.unchecked |= values[i].isFailure();
      if (values[i].isFailure() || values[i].isOpen()) values[i] = hole;
    }
    const Offers offer(terms_.arena().make(Offer{location->channelAt(declared.channel), &declared, values.data()}), 1);
    // Two parameters may stand for one channel.
    const auto offers = unite(move.offers, offer, [](Channel) { return true; });
    if (!offers) return nullptr;
    move.offers = *offers;
  }
  move.isExplicit = !edge.symbolic && !move.unchecked;
  return terms_.arena().make(move);
}

void Menus::ofOperand(const Term* term, std::uint32_t operand, Query query, MoveList& moves) {
  const Term* inner = term->operands[operand];
  if (query.channel != internalStep && hides(term, operand, query.channel)) return;
  for (const Move* move : on(inner, query))
    if (const Move* lifted = lift(term, operand, move)) moves.push_back(lifted);
  if (query.channel != internalStep) return;

  const auto isHidden = [&](const Offer& offer) { return hides(term, operand, offer.channel); };
  const auto addHidden = [&](Channel channel) {
    for (const Move* move : on(inner, {channel}))
      if (move->offers.front().channel == channel && std::ranges::all_of(move->offers, isHidden))
        if (const Move* lifted = lift(term, operand, move)) moves.push_back(lifted);
  };
  if (term->kind == Kind::Hide)
    term->bound.forEach(addHidden);
  else if (hides(term, operand, ir::exitChannel))
    addHidden(ir::exitChannel);
}

/// The move of `term` in which only that operand acts; none if an ACCEPT refuses its exit values.
const Move* Menus::lift(const Term* term, std::uint32_t operand, const Move* inner) {
  PartList parts{{operand, inner}};
  const auto isHidden = [&](const Offer& offer) { return hides(term, operand, offer.channel); };
  if (std::ranges::none_of(inner->offers, isHidden)) return compose(term, inner->offers, {}, spanOf(parts));

  OfferList visible;
  OfferList hidden;
  for (const Offer& offer : inner->offers) (isHidden(offer) ? hidden : visible).push_back(offer);
  if (term->kind == Kind::Enable) {
    const Moves accepts = on(term->operands[1], {ir::exitChannel});
    if (accepts.empty() || !unify(hidden.front(), accepts.front()->offers.front())) return nullptr;
    parts.push_back({1, accepts.front()});
  }
  return compose(term, terms_.arena().copy(visible), terms_.arena().copy(hidden), spanOf(parts));
}

const Move* Menus::compose(const Term* term, Offers offers, Offers hidden, std::span<const Move::Part> parts) {
  const bool isExplicit =
      term->values.empty() && std::ranges::all_of(parts, [](const Move::Part& part) { return part.move->isExplicit; });
  Arena& arena = terms_.arena();
  return arena.make(
      Move{.source = term, .offers = offers, .hidden = hidden, .parts = arena.copy(parts), .isExplicit = isExplicit});
}

void Menus::ofParallel(const Term* term, Query query, MoveList& moves) {
  const TermSpan operands = term->operands;
  // Every operand has a part in a synchronised action, so the first one's moves lead to all of them.
  if (query.channel != internalStep && term->bound.contains(query.channel))
    return ofParallelOperand(term, 0, query, moves);
  const auto [keys, sample] = query.focus;
  const auto add = [&, keys = keys](std::uint32_t operand) {
    if (keys != anyKey && (operands[operand]->keys & keys) == 0) return;
    if (operand == 0 || operands[operand] != operands[operand - 1] || query.everyCopy)
      ofParallelOperand(term, operand, query, moves);
  };
  if (sample == nullptr) {
    for (std::uint32_t operand = 0; operand < operands.size(); ++operand) add(operand);
    return;
  }
  constexpr int mostTries = 16;
  for (int tries = 0; tries < mostTries && moves.empty(); ++tries) add(sample->below(operands.size()));
}

void Menus::ofParallelOperand(const Term* term, std::uint32_t operand, Query query, MoveList& moves) {
  for (const Move* move : on(term->operands[operand], query)) {
    if (touches(move, term->bound)) {
      MoveList chosen(term->operands.size());
      chosen[operand] = move;
      synchronise(term, query, chosen, move->offers, 0, moves);
    } else {
      const Move::Part part{operand, move};
      moves.push_back(compose(term, move->offers, {}, {&part, 1}));
    }
  }
}

/// Adds moves to `chosen` until all operands agree on the synchronised channels. `offers` is the action so far, and the
/// operands before `from` already have their share of it.
void Menus::synchronise(const Term* term, Query query, MoveList& chosen, Offers offers, std::size_t from,
                        MoveList& moves) {
  terms_.stack().requireRoomFor("the partners in one action");
  const auto isShared = [&](Channel channel) { return term->bound.contains(channel); };
  for (std::size_t operand = from; operand < chosen.size(); ++operand) {
    const Move* before = chosen[operand];
    const auto missing = std::ranges::find_if(offers, [&](const Offer& offer) {
      return isShared(offer.channel) && (before == nullptr || !before->offerOn(offer.channel));
    });
    if (missing == offers.end()) continue;
    Query partner{missing->channel, query.everyCopy || before != nullptr};
    if (term->wide && missing->size() > 0) partner.focus = focusOn(missing->values);
    if (partner.focus.isAll() && missing->channel == query.channel) partner.focus = query.focus;
    const Moves candidates = on(term->operands[operand], partner);
    for (const Move* move : candidates) {
      const auto united = unite(offers, move->offers, isShared);
      if (!united) continue;
      chosen[operand] = before == nullptr ? move : merge(before, move);
      if (chosen[operand] == nullptr) continue;
      if (candidates.size() > 1 && !term->open && hasManyPartners(spanOf(chosen)) &&
          !trial_.mayAgree(spanOf(chosen), *united))
        continue;
      synchronise(term, query, chosen, *united, united->size() == offers.size() ? operand : 0, moves);
    }
    chosen[operand] = before;
    return;
  }
  PartList parts;
  for (std::uint32_t operand = 0; operand < chosen.size(); ++operand) parts.push_back({operand, chosen[operand]});
  moves.push_back(compose(term, offers, {}, spanOf(parts)));
}

/// Two moves of one term at once; none if they share a channel or a location, or if one rules out the other.
const Move* Menus::merge(const Move* left, const Move* right) {
  const Term* term = left->source;
  const auto offers = unite(left->offers, right->offers, [](Channel) { return false; });
  if (!offers || term->kind == Kind::Location) return nullptr;
  if (term->kind != Kind::Parallel) {
    const auto [operand, move] = left->parts.front();
    const Move* both = operand == right->parts.front().operand ? merge(move, right->parts.front().move) : nullptr;
    return both == nullptr ? nullptr : lift(term, operand, both);
  }
  PartList parts(left->parts.begin(), left->parts.end());
  for (const Move::Part& part : right->parts) {
    const auto place = std::ranges::lower_bound(parts, part.operand, {}, &Move::Part::operand);
    if (place == parts.end() || place->operand != part.operand) {
      parts.insert(place, part);
      continue;
    }
    place->move = merge(place->move, part.move);
    if (place->move == nullptr) return nullptr;
  }
  return compose(term, *offers, {}, spanOf(parts));
}

/// The offers of both; none if they have a channel in common that they may not share, or on which they disagree.
template <class MayShare>
std::optional<Offers> Menus::unite(Offers left, Offers right, MayShare mayShare) {
  if (left.empty()) return right;
  OfferList offers(left.begin(), left.end());
  bool grew = false;
  for (const Offer& offer : right) {
    const auto place = std::ranges::lower_bound(offers, offer.channel, {}, &Offer::channel);
    if (place == offers.end() || place->channel != offer.channel) {
      offers.insert(place, offer);
      grew = true;
      continue;
    }
    const Value* before = place->values;
    if (!mayShare(offer.channel) || !unify(*place, offer)) return std::nullopt;
    grew |= place->values != before;
  }
  return grew ? terms_.arena().copy(offers) : left;
}

bool Menus::unify(Offer& offer, const Offer& other) {
  // Only an EXIT that contradicts its process's header can differ in its sorts.
  if (offer.channel == ir::exitChannel &&
      !std::ranges::equal(offer.declared->items, other.declared->items, {}, &ir::Item::sort, &ir::Item::sort))
    return false;
  bool learns = false;
  for (std::size_t i = 0; i < offer.size(); ++i) {
    if (isHole(other.values[i])) continue;
    if (isHole(offer.values[i]))
      learns = true;
    else if (offer.values[i] != other.values[i])
      return false;
  }
  if (!learns) return true;
  const auto values = terms_.arena().array<Value>(offer.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = isHole(offer.values[i]) ? other.values[i] : offer.values[i];
  offer.values = values.data();
  return true;
}

}  // namespace txsc::process
