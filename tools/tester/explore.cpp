#include "tools/tester/explore.h"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>

#include "runtime/campaign/campaign.h"
#include "runtime/explore/formats.h"
#include "runtime/explore/suite.h"
#include "runtime/report/console.h"
#include "runtime/report/files.h"
#include "tools/tester/explore_summary.h"
#include "tools/tester/terminal.h"

namespace txsc::tester {
namespace {

using Keep = explore::Options::Keep;

enum class Format { None, Dot, Svg, Html, Aut, Purpose, GoogleTest };

constexpr auto progressInterval = std::chrono::seconds(2);
/// What Graphviz lays out in a moment, and a person can still follow.
constexpr std::uint32_t pictureSteps = 300;
/// A suite for a sample of an endless model is for running, not for its size.
constexpr std::uint32_t sampledSuiteStates = 1000;
constexpr std::uint32_t writtenStates = 2'000'000;

Format formatOf(const Arguments& arguments) {
  const std::string& path = arguments.exploring.output;
  if (arguments.command == Command::Generate) {
    if (path.empty() || path.ends_with(".txs")) return Format::Purpose;
    if (path.ends_with(".cpp")) return Format::GoogleTest;
    throw run::UsageError(
        fmt::format("`generate` writes a .txs or a .cpp file, and `{}` is neither", ir::printable(path)));
  }
  if (path.empty()) return Format::None;
  for (const auto& [ending, format] : {std::pair(".dot", Format::Dot), std::pair(".svg", Format::Svg),
                                       std::pair(".html", Format::Html), std::pair(".aut", Format::Aut)})
    if (path.ends_with(ending)) return format;
  throw run::UsageError(
      fmt::format("`explore` writes a .dot, .svg, .html or .aut file, and `{}` is none of these", ir::printable(path)));
}

unsigned usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

class Explorer {
 public:
  Explorer(values::CompiledProgram compiled, const Arguments& arguments)
      : compiled_(compiled),
        program_(*compiled.program),
        arguments_(arguments),
        request_(arguments.exploring),
        format_(formatOf(arguments)),
        machine_(run::selectMachine(program_, arguments.selection)),
        // A suite that goes to standard output has it to itself.
        messages_(format_ == Format::Purpose && request_.output.empty() ? stderr : stdout) {
    if (!arguments.selection.purpose.empty() || !arguments.selection.mapper.empty())
      throw run::UsageError("a graph has no purpose or mapper; slice the model with a machine of a Cord script");
    campaign::checkOutputs({request_.output}, campaign::filesOf(program_));
    if (machine_ != nullptr) strategy_ = machine_->suite;
    if (request_.suite) strategy_ = request_.suite;
    if (!strategy_ && arguments.command == Command::Generate) strategy_ = ir::SuiteStrategy::ShortTests;
  }

  int conduct() {
    if (machine_ != nullptr && !machine_->model && arguments_.selection.model.empty() && !strategy_) {
      const explore::Graph outline = explore::outlineOf(*machine_);
      show(countsOf(outline.states.size(), outline.transitions.size()));
      save(outline);
      return 0;
    }
    model_ = run::select(program_, arguments_.selection, run::Role::Alone).model;
    const explore::Exploration exploration = search();
    show(countsOf(exploration.states, exploration.transitions));
    write(messages_, findings(program_.sources, exploration));
    bool isCutShort = false;
    for (const explore::BoundHit& hit : exploration.boundsHit) {
      if (hit.kind == explore::BoundHit::Kind::Interrupt) return 3;
      caption_ += fmt::format(", stopped at {}", nameOf(hit.kind));
      isCutShort |= !hit.wasAskedFor;
    }
    if (strategy_)
      generate(exploration.graph);
    else
      save(exploration.graph);
    return isCutShort ? 3 : 0;
  }

 private:
  const std::string& name() const { return machine_ != nullptr ? machine_->name : model_->name; }

  void show(const std::string& counts) {
    write(messages_, counts + "\n");
    caption_ += (caption_.empty() ? "" : "; ") + counts;
  }

  explore::Options options() const {
    explore::Options options{.engine = arguments_.campaign.engine, .jobs = request_.jobs.value_or(usableCores())};
    options.mostValues = request_.mostValues.value_or(options.mostValues);
    ir::Bounds& bounds = options.bounds = machine_ != nullptr ? machine_->bounds : ir::Bounds();
    for (const auto bound : {&ir::Bounds::stateBound, &ir::Bounds::stepBound, &ir::Bounds::pathDepthBound})
      if (request_.bounds.*bound) bounds.*bound = request_.bounds.*bound;

    const bool isPicture = format_ == Format::Svg || format_ == Format::Html;
    options.keep = isPicture || format_ == Format::Dot   ? Keep::Descriptions
                   : strategy_ || format_ == Format::Aut ? Keep::Graph
                                                         : Keep::Counts;
    if (bounds.stateBound || bounds.stepBound || bounds.pathDepthBound || bounds.pathDepth) {
      options.defaults.sampledStates = options.defaults.states;
      return options;
    }
    if (options.keep != Keep::Counts) options.defaults.states = writtenStates;
    if (strategy_) options.defaults.sampledStates = sampledSuiteStates;
    if (isPicture) options.defaults.steps = pictureSteps;
    return options;
  }

  explore::Exploration search() const {
    const auto start = run::Clock::now();
    auto due = start + progressInterval;
    explore::Options chosen = options();
    chosen.progress = [&](const explore::Progress& now) {
      if (run::Clock::now() < due || arguments_.quiet) return;
      due = run::Clock::now() + progressInterval;
      write(stderr, fmt::format("so far: states {}, transitions {}, depth {}, waiting {}\n", now.states,
                                now.transitions, now.depth, now.waiting));
    };
    explore::Exploration exploration = explore::explore(compiled_, *model_, machine_, chosen);
    if (exploration.error) {
      write(messages_, "a shortest trace to the error:\n" + renderTrace(program_.sources, exploration.beforeError));
      std::rethrow_exception(exploration.error);
    }
    write(stderr, fmt::format("explored in {:.3f} s\n", report::secondsOf(run::Clock::now() - start)));
    return exploration;
  }

  void generate(const explore::Graph& graph) {
    const explore::Suite suite =
        explore::generateSuite(graph, machine_ != nullptr ? name() : name() + "Suite", *strategy_);
    if (suite.tests.empty()) throw run::UsageError("the graph has no input or output, so there is nothing to test");
    show(fmt::format("{} in purpose {}", report::counted(suite.tests.size(), "test"), suite.name));
    if (format_ == Format::Purpose)
      deliver(explore::purposeText(program_, *model_, suite));
    else if (format_ == Format::GoogleTest)
      deliver(explore::googleTestText(program_, *model_, suite));
    else if (format_ != Format::None)
      save(explore::graphOf(suite));
  }

  void save(const explore::Graph& graph) const {
    switch (format_) {
      case Format::Dot: return deliver(explore::dotText(graph, name()));
      case Format::Svg: return deliver(explore::svgText(graph, name()));
      case Format::Html: return deliver(explore::htmlText(program_, graph, name(), caption_));
      case Format::Aut: return deliver(explore::autText(graph));
      case Format::None:
      case Format::Purpose:
      case Format::GoogleTest: break;
    }
  }

  void deliver(std::string_view text) const {
    if (request_.output.empty())
      write(stdout, text);
    else
      report::replaceFile(request_.output, text);
  }

  values::CompiledProgram compiled_;
  const ir::Program& program_;
  const Arguments& arguments_;
  const ExploreRequest& request_;
  const Format format_;
  const ir::Machine* machine_;
  std::FILE* messages_;
  const ir::Model* model_ = nullptr;
  std::optional<ir::SuiteStrategy> strategy_;
  std::string caption_;
};

}  // namespace

int conductExploration(values::CompiledProgram compiled, const Arguments& arguments) {
  try {
    return Explorer(compiled, arguments).conduct();
  } catch (const values::Undecided& limit) {
    write(stderr, report::renderError(*compiled.program, limit, takesColour(stderr)));
    return 3;
  }
}

}  // namespace txsc::tester
