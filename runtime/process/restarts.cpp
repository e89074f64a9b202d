#include "runtime/process/restarts.h"

#include <algorithm>

namespace txsc::process {
namespace {

bool isVariable(const ir::Formula& formula, std::size_t slotCount) {
  return formula.kind == ir::Formula::Kind::Variable && formula.index < slotCount;
}

/// Whether `enter`, in the body of the process that an edge of `handler` calls, gives `handler` again.
bool entersAgain(const Term& handler, const ir::Instantiate& call, const ir::Enter& enter) {
  if (enter.location != handler.location) return false;
  for (std::size_t place = 0; place < enter.channels.size(); ++place) {
    const ir::ChannelSlot slot = enter.channels[place];
    const ir::ChannelSlot passed = slot < ir::reservedChannels ? slot : call.channels[slot - ir::reservedChannels];
    if (handler.channelAt(passed) != handler.channels[place]) return false;
  }
  for (std::size_t place = 0; place < enter.arguments.size(); ++place) {
    if (!isVariable(enter.arguments[place], call.arguments.size())) return false;
    const ir::Formula& passed = call.arguments[enter.arguments[place].index];
    if (!isVariable(passed, handler.values.size()) || handler.values[passed.index] != handler.values[place])
      return false;
  }
  return true;
}

bool rearms(const ir::Program& program, const Term& handler, const ir::Edge& edge) {
  const auto* call = std::get_if<ir::Instantiate>(&program.behaviours[edge.successor].node);
  if (call == nullptr) return false;
  const auto* disable = std::get_if<ir::Disable>(&program.behaviours[program.processes[call->process].body].node);
  if (disable == nullptr) return false;
  const auto* enter = std::get_if<ir::Enter>(&program.behaviours[disable->handler].node);
  return enter != nullptr && entersAgain(handler, *call, *enter);
}

}  // namespace

bool exitsOrRearms(const ir::Program& program, const Term& handler) {
  return handler.kind == Term::Kind::Location && std::ranges::all_of(handler.edges, [&](ir::EdgeId id) {
           const ir::Edge& edge = program.edges[id];
           return std::ranges::count(edge.offers, ir::exitChannel, &ir::Offer::channel) > 0 ||
                  rearms(program, handler, edge);
         });
}

}  // namespace txsc::process
