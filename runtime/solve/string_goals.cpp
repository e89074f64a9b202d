// Goals about Strings. Each condition on one open string narrows the language that it is drawn from.
#include <algorithm>
#include <string>

#include "runtime/solve/propagator.h"

namespace txsc::solve {

namespace {

/// Beyond this an automaton that counts characters costs more than it saves.
constexpr Wide furthestPlace = 1 << 10;

bool isNumeral(const Node& node) {
  return node.kind == Kind::Convert && node.index == static_cast<std::uint32_t>(ir::Op::ToString) &&
         node.field == ir::intSort.index;
}

}  // namespace

bool Propagator::bindString(VariableId id, Value text) {
  if (!store_[id].language->accepts(values::textOf(text))) return false;
  store_.change(id).alias = text;
  return true;
}

std::optional<std::size_t> Propagator::knownLength(VariableId id) {
  const VariableId length = lengthOf(id);
  if (length == noRow || !store_[length].range.isPoint()) return std::nullopt;
  return static_cast<std::size_t>(std::min<Wide>(store_[length].range.least, PTRDIFF_MAX));
}

/// A numeral of at most `length` characters.
bool Propagator::limitDigits(Term number, Wide length) {
  Wide limit = 1;
  for (; length > 0 && isFinite(limit); --length) limit *= 10;
  return !isFinite(limit) || restrict(integerVariable(number.node()), {1 - limit / 10, limit - 1});
}

Propagator::Progress Propagator::runLength(Node* node) {
  const Reduced text = reduce(node->operand(0), Demand::Defined);
  if (text.stuck) return Progress::Waits;
  if (text.term != node->operand(0)) return requireSumZero({{-1, node}, {1, graph_.length(text.term)}});
  const VariableId id = store_.find(node);
  if (const VariableId place = asPlace(text.term); place != noRow) {
    consult(place);
    return restrict(id, store_[place].language->lengths()) ? Progress::Waits : Progress::Conflict;
  }
  if (text.term->kind == Kind::Concat) {
    Goal relation = newRelation(Goal::Role::Zero);
    appendAtom(relation, -1, node);
    for (const Term part : text.term->operands()) append(relation, 1, graph_.length(part));
    return postRelation(relation);
  }
  if (!demandDefined(text.term) || (text.term->kind == Kind::At && !restrict(id, {0, 1}))) return Progress::Conflict;
  if (isNumeral(*text.term.node())) {
    consult(id);
    if (!limitDigits(text.term->operand(0), store_[id].range.most)) return Progress::Conflict;
  }
  const auto value = evaluate(text.term);
  return value ? requireSumZero({{-1, node}, {1, graph_.length(*value)}}) : Progress::Waits;
}

Propagator::Progress Propagator::runMatches(Node* node, bool truth) {
  const Reduced reduced = reduce(node->operand(1), Demand::Defined);
  const auto regex = reduced.stuck ? std::nullopt : evaluate(reduced.term);
  if (!regex) return Progress::Waits;
  if (regex->isFailure()) return Progress::Conflict;
  const Language* language = languages_.of({static_cast<std::uint32_t>(regex->asSmall())});
  return runMembership(node->operand(0), truth ? language : languages_.complement(language));
}

Propagator::Progress Propagator::requireMember(Term text, const Language* language) {
  if (!text.isNode()) return checkMembership(text, language);
  if (language != languages_.anything())
    addGoal({.node = text.node(), .language = language, .role = Goal::Role::Membership});
  return Progress::Done;
}

Propagator::Progress Propagator::runStringEquality(Node* node, bool truth) {
  const Reduced one = reduce(node->operand(0), Demand::Defined);
  if (one.stuck) return Progress::Waits;
  const Reduced other = reduce(node->operand(1), Demand::Defined);
  if (other.stuck) return Progress::Waits;
  Term left = one.term;
  Term right = other.term;
  if (!demandDefined(left) || !demandDefined(right)) return Progress::Conflict;
  if (left == right) return doneIf(truth);
  for (int turn = 0; turn < 2; ++turn, std::swap(left, right)) {
    if (truth && asPlace(left) != noRow && isFreeOf(right, asPlace(left))) return aliasString(asPlace(left), right);
  }
  for (int turn = 0; turn < 2; ++turn, std::swap(left, right)) {
    const auto known = evaluate(left);
    if (!known) continue;
    if (known->isFailure()) return Progress::Conflict;
    // A whole string seldom equals a given one, so there drawing again is cheaper than an automaton.
    if (!right.isNode() || (!truth && asPlace(right) != noRow))
      return check(truthOfEquality(*known, right, ir::stringSort), truth);
    const Language* same = languages_.only(values::textOf(*known));
    return requireMember(right, truth ? same : languages_.complement(same));
  }
  if (truth && left->kind == Kind::At && right->kind == Kind::At && left->operand(0) == right->operand(0)) {
    choice_ = node;
    return Progress::Waits;
  }
  if (truth && !require(graph_.equal(graph_.length(left), graph_.length(right), ir::intSort), true))
    return Progress::Conflict;
  return Progress::Waits;
}

Propagator::Progress Propagator::aliasString(VariableId id, Term other) {
  if (!other.isNode()) return doneIf(bindString(id, other.value()));
  store_.change(id).alias = other;
  return requireMember(other, store_[id].language);
}

/// Whether `term` surely does not depend on the place.
bool Propagator::isFreeOf(Term term, VariableId id) {
  const Reduced reduced = reduce(term, Demand::None);
  if (reduced.stuck || !spend()) return false;
  if (!reduced.term.isNode()) return true;
  if (const VariableId place = asPlace(reduced.term); place != noRow)
    return place != id && !isDataSort(reduced.term->sort) && reduced.term->sort != ir::boolSort;
  return std::ranges::all_of(reduced.term->operands(), [&](Term operand) { return isFreeOf(operand, id); });
}

Propagator::Progress Propagator::checkMembership(Term text, const Language* language) {
  const auto value = evaluate(text);
  if (!value) return demandDefined(text) ? Progress::Waits : Progress::Conflict;
  return doneIf(!value->isFailure() && language->accepts(values::textOf(*value)));
}

Propagator::Progress Propagator::runMembership(Term text, const Language* language) {
  if (language->isEmpty()) return Progress::Conflict;
  const Reduced reduced = reduce(text, Demand::Defined);
  if (reduced.stuck) return Progress::Waits;
  if (!reduced.term.isNode()) return checkMembership(reduced.term, language);
  if (const VariableId id = asPlace(reduced.term); id != noRow) {
    const Language* both = languages_.intersection(store_[id].language, language);
    if (both == nullptr) return checkMembership(reduced.term, language);
    if (both->isEmpty()) return Progress::Conflict;
    if (both != store_[id].language) store_.change(id).language = both;
    return Progress::Done;
  }
  const Node& node = *reduced.term.node();
  switch (node.kind) {
    case Kind::Concat: return runConcatMembership(node, language);
    case Kind::At: return runAtMembership(reduced.term.node(), language);
    case Kind::Take:
    case Kind::Drop: {
      const auto set = evaluate(node.operand(0));
      if (!set || set->isFailure()) break;
      const auto before = node.kind == Kind::Take ? &Languages::beforeTake : &Languages::beforeDrop;
      return runMembership(node.operand(1), (languages_.*before)(language, values::textOf(*set), node.index != 0));
    }
    case Kind::Convert:
      if (isNumeral(node) && language->fewWords().size() == 1) {
        return runNumeralMembership(node, language);
      }
      break;
    default: break;
  }
  return checkMembership(reduced.term, language);
}

/// `toString` of an Int gives the one string of `language`.
Propagator::Progress Propagator::runNumeralMembership(const Node& node, const Language* language) {
  std::string_view rest = language->fewWords().front();
  std::string problem;
  const auto number = evaluator_.read(rest, ir::intSort, problem);
  return doneIf(number && language->accepts(values::toDecimal(*number)) &&
                require(graph_.equal(node.operand(0), *number, ir::intSort), true));
}

/// Narrows the first open part, given the known parts around it.
Propagator::Progress Propagator::runConcatMembership(const Node& node, const Language* language) {
  std::string prefix;
  std::string suffix;
  Term open;
  bool goesOn = false;
  for (const Term part : node.operands()) {
    const std::size_t consulted = consulted_.size();
    if (!demandDefined(part)) return Progress::Conflict;
    const auto value = goesOn ? std::nullopt : evaluate(part);
    if (value && value->isFailure()) return Progress::Conflict;
    if (value) {
      (open ? suffix : prefix) += values::textOf(*value);
    } else if (open) {
      // Left unwatched, so that it is drawn after the part in front of it.
      consulted_.resize(consulted);
      goesOn = true;
    } else {
      open = part;
    }
  }
  if (!open) return doneIf(language->accepts(prefix));
  const Progress progress = runMembership(open, languages_.beforeConcat(language, prefix, suffix, goesOn));
  return progress == Progress::Done && goesOn ? Progress::Waits : progress;
}

Propagator::Progress Propagator::runAtMembership(Node* node, const Language* language) {
  const auto place = demandRange(node->operand(1));
  if (place && (place->isPoint() || place->most < 0) && place->most <= furthestPlace) {
    if (place->most < 0) return doneIf(language->accepts(""));
    return runMembership(node->operand(0), languages_.beforeAt(language, static_cast<std::uint32_t>(place->most)));
  }
  if (!place || place->isPoint()) return checkMembership(node, language);
  if (!language->accepts("")) {
    // The place lies within the string.
    const Term inside = graph_.less(node->operand(1), graph_.length(node->operand(0)));
    if (!restrict(integerVariable(node->operand(1).node()), Interval::from(0)) || !require(inside, true))
      return Progress::Conflict;
  }
  awaitOperand(node->operand(1));
  return Progress::Waits;
}

}  // namespace txsc::solve
