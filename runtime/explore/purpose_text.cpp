// Writes a suite in the model's language.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/explore/suite_text.h"
#include "runtime/report/process_text.h"

namespace txsc::explore {
namespace {

// A test that is deeper or longer goes on in a process of its own, and so stays within the compiler's limits.
constexpr std::size_t deepestBranching = 8;
constexpr std::size_t longestChain = 1000;

class PurposeWriter {
 public:
  PurposeWriter(const ir::Program& program, const ir::Model& model, const Suite& suite)
      : program_(program), model_(model), suite_(suite), parts_(suite.steps) {
    for (const Action& action : suite.steps.actions) offers_.push_back(offersOf(program, action));
    channels_ = model.interface.inputs;
    for (ir::ChannelId output : model.interface.outputs)
      if (std::ranges::find(channels_, output) == channels_.end()) channels_.push_back(output);
    arguments_ = namesOf(channels_, ", ");
  }

  std::string run() {
    text_ = fmt::format(
        "-- A test suite for {0}, written by `generate`. Compile it together with the model, and run\n"
        "--   TESTER --purpose {1} --start SYSTEM\n\nPURPDEF {1} ::=\n",
        model_.name, suite_.name);
    writeInterface();
    for (const Suite::Test& test : suite_.tests) {
      text_ += fmt::format("\n    GOAL {} ::=\n", test.name);
      writeBody(test.start);
    }
    text_ += "ENDDEF\n";
    const std::string parameters = declarations();
    for (std::size_t part = 1; part <= parts_.count(); ++part) {
      text_ += fmt::format("\nPROCDEF {}_{} [ {} ] () HIT ::=\n", suite_.name, part, parameters);
      writeBody(parts_.startOf(part));
      text_ += "ENDDEF\n";
    }
    return std::move(text_);
  }

 private:
  std::string namesOf(const std::vector<ir::ChannelId>& channels, std::string_view separator) const {
    std::string names;
    for (ir::ChannelId id : channels) names.append(names.empty() ? "" : separator).append(program_.channels[id].name);
    return names;
  }

  std::string declarations() const {
    std::string text;
    for (ir::ChannelId id : channels_)
      text.append(text.empty() ? "" : "; ").append(report::declarationOf(program_, program_.channels[id]));
    return text;
  }

  void writeInterface() {
    const ir::Interface& interface = model_.interface;
    text_ += fmt::format("    CHAN IN   {}\n    CHAN OUT  {}\n", namesOf(interface.inputs, ", "),
                         namesOf(interface.outputs, ", "));
    if (std::ranges::all_of(interface.syncSets, [](const auto& set) { return set.size() == 1; })) return;
    std::vector<std::string> sets;
    sets.reserve(interface.syncSets.size());
    for (const auto& set : interface.syncSets) sets.push_back("{ " + namesOf(set, " | ") + " }");
    text_ += fmt::format("    SYNC      {}\n", fmt::join(sets, ", "));
  }

  void writeBody(StateNumber start) {
    text_.append(12, ' ');
    writeBranches(start, 0, 0);
  }

  /// Starts in a line that is indented already, and ends with a line end.
  void writeBranches(StateNumber step, std::size_t depth, std::size_t length) {
    const std::span<const Transition> branches = suite_.steps.from(step);
    if (branches.size() == 1) return writePrefix(branches.front(), depth, length);
    for (const Transition& branch : branches) {
      if (&branch == branches.data())
        text_ += "(   ";
      else
        indent(depth + 1) += "##  ";
      writePrefix(branch, depth + 1, length);
    }
    indent(depth + 1) += ")\n";
  }

  void writePrefix(Transition branch, std::size_t depth, std::size_t length) {
    text_.append(offers_[branch.action]) += '\n';
    indent(depth) += ">-> ";
    const StateNumber next = branch.target;
    if (suite_.steps.from(next).empty()) {
      text_ += "HIT\n";
    } else if (parts_.isShared(next) || depth == deepestBranching || length == longestChain) {
      text_ += fmt::format("{}_{} [ {} ] ()\n", suite_.name, parts_.numberOf(next), arguments_);
    } else {
      writeBranches(next, depth, length + 1);
    }
  }

  std::string& indent(std::size_t depth) { return text_.append(8 + 4 * depth, ' '); }

  const ir::Program& program_;
  const ir::Model& model_;
  const Suite& suite_;
  SuiteParts parts_;
  std::vector<ir::ChannelId> channels_;
  std::string arguments_;
  std::vector<std::string> offers_;  ///< by action
  std::string text_;
};

}  // namespace

std::string purposeText(const ir::Program& program, const ir::Model& model, const Suite& suite) {
  return PurposeWriter(program, model, suite).run();
}

}  // namespace txsc::explore
