#include "frontend/cord/configs.h"

#include <utility>

namespace txsc::frontend::cord {

Configs::Configs(const Context& context, const std::vector<ast::Config>& configs) : context_(context) {
  for (const ast::Config& config : configs) {
    const auto [entry, isNew] = entries_.try_emplace(config.name.text, Entry{&config});
    if (!isNew) context.redefined("config", config.name, entry->second.written->name.range);
  }
  for (const ast::Config& config : configs) resolve(config.name);
}

const Config& Configs::resolve(const ast::Name& name) {
  const auto found = entries_.find(name.text);
  if (found == entries_.end()) context_.undefined("config", name, namesIn(entries_));
  Entry& entry = found->second;
  if (entry.config) return *entry.config;
  if (std::exchange(entry.isStarted, true))
    abandon(context_.diagnostics.report(catalogue::circular, name.range, "config", name.text));
  return entry.config.emplace(check(*entry.written));
}

Config Configs::merge(const std::vector<ast::Name>& names) {
  Config merged;
  for (const ast::Name& name : names) {
    const Config* config = nullptr;
    merged.isWhole &= attempt([&] { config = &resolve(name); }) && config->isWhole;
    if (config == nullptr) continue;
    for (const auto& [actionName, action] : config->actions) {
      const Action*& place = merged.actions.try_emplace(actionName, action).first->second;
      if (action != nullptr && action->domain) place = action;
    }
    merged.switches.overrideWith(config->switches);
  }
  return merged;
}

Config Configs::check(const ast::Config& written) {
  Config config = merge(written.parents);
  config.switches.overrideWith(Switches(context_, written.switches));

  const ir::Program& program = context_.program;
  if (written.importsAll)
    for (const ir::Model& model : program.models)
      for (ir::ChannelId input : model.interface.inputs)
        if (!config.actions.contains(program.channels[input].name))
          declare(program.channels[input].name, {Pattern::anyOn(program, input)}, config);

  std::map<std::string_view, ir::SourceRange> declared;
  for (const ast::Action& action : written.actions) {
    const ast::Name& name = action.name.last;
    if (const auto [first, isNew] = declared.try_emplace(name.text, name.range); !isNew)
      context_.redefined("action", name, first->second);
    else if (!attempt([&] { declare(name.text, checkAction(context_, action), config); }))
      config.actions[name.text] = nullptr;
  }
  return config;
}

void Configs::declare(std::string_view name, Action action, Config& config) {
  config.actions[name] = &actions_.emplace_back(std::move(action));
}

}  // namespace txsc::frontend::cord
