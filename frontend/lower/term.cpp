#include "frontend/lower/term.h"

#include <utility>

namespace txsc::frontend {
namespace {

/// Adds those of `more` that lie below `limit`. Both are ascending.
void unite(std::vector<Level>& levels, std::vector<Level> more, Level limit) {
  more.erase(std::ranges::lower_bound(more, limit), more.end());
  if (more.size() > levels.size()) levels.swap(more);
  for (const Level level : more) {
    const auto place = std::ranges::lower_bound(levels, level);
    if (place == levels.end() || *place != level) levels.insert(place, level);
  }
}

}  // namespace

void addReads(const ir::Formula& formula, std::vector<Level>& variables) {
  if (formula.kind == ir::Formula::Kind::Variable) variables.push_back(formula.index);
  variables.insert(variables.end(), formula.arguments.begin(), formula.arguments.end());
}

void addReads(const ir::Edge& edge, std::vector<Level>& variables) {
  for (const ir::Offer& offer : edge.offers) {
    for (const ir::Item& item : offer.items) {
      if (item.value) addReads(*item.value, variables);
    }
  }
  if (edge.guard) addReads(*edge.guard, variables);
}

Term::Term(Head top, std::vector<Term> parts, ir::FrameSize scope, ir::SourceRange place)
    : head(std::move(top)), operands(std::move(parts)), range(place) {
  std::visit(ir::Overloaded{
                 [&](const ir::Edge& edge) {
                   addReads(edge, freeVariables);
                   for (const ir::Offer& offer : edge.offers) freeChannels.push_back(offer.channel);
                 },
                 [&](const ir::Instantiate& call) {
                   for (const ir::Formula& argument : call.arguments) addReads(argument, freeVariables);
                   freeChannels = call.channels;
                 },
                 [&](const ir::Guarded& guarded) { addReads(guarded.condition, freeVariables); },
                 [&](const Let& let) { addReads(let.value, freeVariables); },
                 [&](const ir::Parallel& parallel) { freeChannels = parallel.synchronised; },
                 [](const ir::Stop&) {},
                 [](const ir::Choice&) {},
                 [](const ir::Hide&) {},
                 [](const ir::Enable&) {},
                 [](const ir::Disable&) {},
                 [](const ir::Interrupt&) {},
             },
             head);
  normalise(freeVariables, scope.values);
  normalise(freeChannels, scope.channels);
  for (Term& operand : operands) {
    // Only a prefix needs its own again. If each LET of a chain kept them, memory would grow with its square.
    const bool keeps = std::holds_alternative<ir::Edge>(operand.head);
    unite(freeVariables, keeps ? std::vector(operand.freeVariables) : std::exchange(operand.freeVariables, {}),
          scope.values);
    unite(freeChannels, keeps ? std::vector(operand.freeChannels) : std::exchange(operand.freeChannels, {}),
          scope.channels);
  }
}

}  // namespace txsc::frontend
