// The offers of an action, and the channels that they name.
#include "frontend/check/behaviours.h"

namespace txsc::frontend {
namespace {

constexpr std::string_view onOwnVariables =
    "a `!` does not see the `?` variables of its own action, but a constraint does: `? x ? y [[ y == x ]]`";

}  // namespace

std::optional<Level> BehaviourChecker::resolveChannel(const ast::Name& name) {
  if (const std::optional<Level> level = channels_.find(name.text)) {
    if (*level >= ir::reservedChannels && *level < globalChannels_) usedChannels_.try_emplace(*level, name.range);
    return level;
  }
  if (const std::optional<Level> global = context_.channels.find(name.text)) {
    context_.diagnostics.report(catalogue::undefined, name.range, "channel", name.text)
        .advise("a process sees only the channels in its header")
        .note(context_.channels.nameOf(*global).range, "the global channel is declared here");
  } else if (context_.processes.contains(name.text)) {
    context_.diagnostics.report(catalogue::undefined, name.range, "channel", name.text)
        .advise(fmt::format("the process is called as `{} [...] (...)`", name.text));
  } else {
    context_.reportUndefined("channel", name, [&] {
      std::vector<std::string_view> names = channels_.names();
      names.insert(names.end(), {"STOP", "ISTEP"});
      return names;
    });
  }
  return std::nullopt;
}

BehaviourChecker::Action BehaviourChecker::check(const ast::Action& action) {
  Action checked{{.range = action.range}};
  std::vector<const ast::Offer*> visible;
  Scope<ir::SourceRange> named;
  for (const ast::Offer& offer : action.offers)
    for (const ast::Item& item : offer.items)
      if (!item.value) expressions_.notYetBound().push_back({item.variable.text, onOwnVariables});
  for (const ast::Offer& offer : action.offers) {
    const ast::Name& name = offer.channel;
    if (const std::optional<Level> earlier = named.find(name.text)) {
      context_.diagnostics.report(catalogue::channelTwice, name.range, name.text)
          .note(named[*earlier], "it is first offered here");
    }
    if (&offer != &action.offers.back()) named.declare(name, name.range);
    if (name.text == "ISTEP") continue;
    visible.push_back(&offer);
    checked.edge.offers.push_back(checkOffer(offer, checked.kind));
  }
  expressions_.notYetBound().clear();
  const Level first = expressions_.variables().depth();
  for (std::size_t index = 0; index < visible.size(); ++index)
    declareVariables(*visible[index], checked.edge.offers[index], first);
  checked.edge.symbolic = expressions_.variables().depth() > first;
  if (action.guard)
    checked.edge.guard = expressions_.lift(expressions_.check(*action.guard, {ir::boolSort, "the constraint"}));
  return checked;
}

ir::Offer BehaviourChecker::checkOffer(const ast::Offer& offer, ExitKind& kind) {
  using enum ExitKind::Tag;
  const std::optional<Level> channel = resolveChannel(offer.channel);
  if (!channel) {
    kind = {Unknown};
    return {ir::exitChannel, skipItems(offer)};
  }
  if (*channel >= ir::reservedChannels)
    return {*channel, checkItems(offer, channels_[*channel].sorts, channels_.nameOf(*channel))};
  ir::Offer reserved{*channel, inferItems(offer)};
  ExitKind own{*channel == ir::exitChannel ? Exit : Hit};
  for (const ir::Item& item : reserved.items) own.sorts.push_back(item.sort);
  const bool forbidden = !mayHit_ && (*channel == ir::hitChannel || *channel == ir::missChannel);
  if (forbidden) context_.diagnostics.report(catalogue::needsHit, offer.range, offer.channel.text);
  kind = either(kind, allKnown(own.sorts) && !forbidden ? own : ExitKind{Unknown}, offer.range);
  return reserved;
}

std::vector<ir::Item> BehaviourChecker::checkItems(const ast::Offer& offer, const std::vector<ir::SortId>& carried,
                                                   const ast::Name& carrier) {
  if (!context_.checkItemCount(offer, carried, carrier)) return skipItems(offer);
  std::vector<ir::Item> items;
  for (std::size_t index = 0; index < carried.size(); ++index) {
    const ast::Item& item = offer.items[index];
    const ir::SortId sort = carried[index];
    if (item.value) {
      items.push_back(
          {sort, expressions_.lift(expressions_.check(*item.value, {sort, "the value offered on", carrier}))});
    } else {
      items.push_back({context_.checkAnnotation(item, sort, carrier)});
    }
  }
  return items;
}

/// EXIT declares no sorts.
std::vector<ir::Item> BehaviourChecker::inferItems(const ast::Offer& exit) {
  std::vector<ir::Item> items;
  for (const ast::Item& item : exit.items) {
    if (item.value) {
      const ir::Formula value = expressions_.lift(expressions_.infer(*item.value, "the exit value"));
      items.push_back({value.sort, value});
    } else {
      if (!item.sort) context_.diagnostics.report(catalogue::exitNeedsSort, item.range, item.variable.text);
      items.push_back({item.sort ? context_.resolveSort(*item.sort) : ir::SortId()});
    }
  }
  return items;
}

/// Checks what can be checked of an offer whose sorts are unknown.
std::vector<ir::Item> BehaviourChecker::skipItems(const ast::Offer& offer) {
  for (const ast::Item& item : offer.items) {
    if (item.value) expressions_.analyse(*item.value);
  }
  return std::vector<ir::Item>(offer.items.size());
}

void BehaviourChecker::declareVariables(const ast::Offer& written, ir::Offer& offer, Level first) {
  for (std::size_t index = 0; index < offer.items.size(); ++index) {
    if (written.items[index].value) continue;
    const ast::Name& name = written.items[index].variable;
    ir::Item& item = offer.items[index];
    item.name = name.text;
    item.slot = expressions_.declare(name, item.sort, first);
  }
}

}  // namespace txsc::frontend
