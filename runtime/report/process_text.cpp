#include "runtime/report/process_text.h"

#include <fmt/core.h>

#include <map>

namespace txsc::report {

std::string declarationOf(const ir::Program& program, const ir::Channel& channel) {
  std::string text = channel.name;
  for (std::size_t i = 0; i < channel.sorts.size(); ++i)
    text.append(i == 0 ? " :: " : " # ").append(program.sorts[channel.sorts[i]].name);
  return text;
}

std::string traceHeader(const ir::Program& program, const ir::Model& model, TraceForm form) {
  std::map<std::string_view, std::string> declarations;
  for (const auto* side : {&model.interface.inputs, &model.interface.outputs})
    for (ir::ChannelId id : *side)
      declarations[program.channels[id].name] = declarationOf(program, program.channels[id]);
  std::string parameters;
  for (const auto& [name, text] : declarations) parameters.append(parameters.empty() ? "" : "; ").append(text);
  const bool isPurpose = form == TraceForm::Purpose;
  return fmt::format("PROCDEF {} [{}]() {}\n::=\n", isPurpose ? "replayProc" : "trace", parameters,
                     isPurpose ? "HIT" : "EXIT");
}

void writePrefix(run::Engine& engine, const run::Action& action, TraceForm form, std::string& out) {
  if (action.isSilence() ? form == TraceForm::Process : action.label->contains(ir::exitChannel)) return;
  writeOffers(engine, action, out);
  out += "\n>-> ";
}

std::string_view traceFooter(TraceForm form) { return form == TraceForm::Purpose ? "HIT\nENDDEF\n" : "EXIT\nENDDEF\n"; }

void writeOffers(run::Engine& engine, const run::Action& action, std::string& out) {
  if (action.isSilence()) {
    out += "QSTEP";
    return;
  }
  for (std::size_t place = 0; place < action.label->channels.size(); ++place) {
    const ir::Channel& channel = engine.program().channels[{action.label->channels[place]}];
    out.append(place == 0 ? "" : " | ").append(channel.name);
    for (std::size_t i = 0; i < channel.sorts.size(); ++i) {
      const values::Value value = action.valuesAt(place)[i];
      out += process::isHole(value) ? " ? _" : " ! ";
      if (!process::isHole(value)) engine.evaluator().write(value, channel.sorts[i], out);
    }
  }
}

}  // namespace txsc::report
