#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <map>
#include <string_view>

#include "tools/txsc/commands.h"

namespace txsc::driver {
namespace {

CLI::Option* addFiles(CLI::App& app, Paths& files) {
  return app.add_option("FILE", files, "The .txs and .cord files, which form one specification")->type_name("");
}

void declare(CLI::App& app, Compile& compile) {
  addFiles(app, compile.files);
  app.add_option("-o,--output", compile.output,
                 "Where to write. Default: named after the first file, or standard output for the IRs")
      ->type_name("FILE");
  const std::map<std::string, Compile::Product> products{
      {"ir", Compile::Product::Ir}, {"llvm", Compile::Product::Llvm}, {"lib", Compile::Product::Library}};
  app.add_option_function<std::string>(
         "--emit", [&compile, products](const std::string& name) { compile.product = products.at(name); },
         "In place of a tester: the IR or the LLVM IR as text, or a static library with its header")
      ->check(CLI::IsMember(products))
      ->type_name("FORM");
  app.add_option_function<std::string>(
         "--cpu", [&compile](const std::string& name) { compile.nativeCpu = name == "native"; },
         "Compile for any x86-64 processor (the default), or for this machine's alone")
      ->check(CLI::IsMember({"x86-64", "native"}))
      ->type_name("CPU");
}

void declare(CLI::App& app, Eval& eval) {
  addFiles(app, eval.files);
  app.add_option("-e,--expr", eval.expressions, "An expression to print the value of; repeatable")
      ->type_name("EXPR")
      ->allow_extra_args(false)
      ->required();
  app.add_option("--max-depth", eval.limits.maxDepth, "How many calls deep a function may recurse")
      ->option_text("N")
      ->check(CLI::Range(1U, UINT32_MAX));
  const std::map<std::string, double> milliseconds{{"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"h", 3600e3}};
  app.add_option_function<double>(
         "--max-eval-time",
         [&eval](double time) { eval.limits.maxEvalTime = std::chrono::milliseconds(static_cast<std::int64_t>(time)); },
         "How long one expression may take, such as 30s")
      ->transform(CLI::AsNumberWithUnit(milliseconds, CLI::AsNumberWithUnit::UNIT_REQUIRED))
      ->check(CLI::Range(1.0, 1e12))
      ->option_text("TIME");
  app.add_option_function<std::uint32_t>(
         "--max-memory", [&eval](std::size_t megabytes) { eval.limits.maxMemory = megabytes << 20; },
         "Megabytes for values")
      ->check(CLI::Range(1U, UINT32_MAX))
      ->option_text("N");
}

std::string explain(const CLI::App* app, const CLI::Error& error) {
  const bool lacksSeparator = app->got_subcommand("run") && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
  return std::string("txsc: error: ") + error.what() +
         (lacksSeparator ? "\nThe tester's arguments follow `--`, as in `txsc run FILE... -- --steps 10`.\n"
                         : "\nSee `txsc --help`.\n");
}

Command parseForTxsc(int argc, const char* const* argv) {
  Compile compile;
  Check check;
  Eval eval;
  Run run;
  Shell shell;
  CLI::App app("Compiles TorXakis models to native testers.", "txsc");
  app.set_version_flag("--version", "txsc " TXSC_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);
  app.failure_message(explain);
  declare(app, compile);
  addFiles(*app.add_subcommand("check", "Report errors and warnings only"), check.files)->required();
  declare(*app.add_subcommand("eval", "Print the values of expressions"), eval);
  addFiles(*app.add_subcommand("run", "Run the tester without making a file; its arguments follow --"), run.files)
      ->required();
  addFiles(*app.add_subcommand("shell", "Give the prompt and the commands of TorXakis"), shell.files);
  app.footer("Example:\n  txsc Adder.txs -o adder_tester\n  ./adder_tester --sut localhost:7890 --steps 100");

  if (argc > 1 && argv[1] == std::string_view("run")) {
    const auto* const separator = std::find(argv, argv + argc, std::string_view("--"));
    if (separator != argv + argc) run.testerArguments.assign(separator + 1, argv + argc);
    argc = static_cast<int>(separator - argv);
  }
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      if (compile.files.empty()) throw CLI::RequiredError("A .txs file");
    } else if (!app.parse_order().empty()) {
      throw CLI::ValidationError("`" + app.get_subcommands()[0]->get_name() + "` must be the first argument");
    }
  } catch (const CLI::ParseError& error) {
    return Answered{app.exit(error) == 0 ? statusDone : statusWrongCall};
  }
  if (app.got_subcommand("check")) return check;
  if (app.got_subcommand("eval")) return eval;
  if (app.got_subcommand("run")) return run;
  if (app.got_subcommand("shell")) return shell;
  return compile;
}

}  // namespace

Command parseCommandLine(int argc, const char* const* argv) {
  if (argc == 0 || std::filesystem::path(argv[0]).filename() != "torxakis") return parseForTxsc(argc, argv);

  // TorXakis takes the port of its own server first.
  const bool hasPort = argc > 1 && std::string_view(argv[1]).find_first_not_of("0123456789") == std::string_view::npos;
  std::vector<const char*> arguments{"txsc", "shell"};
  arguments.insert(arguments.end(), argv + (hasPort ? 2 : 1), argv + argc);
  return parseForTxsc(static_cast<int>(arguments.size()), arguments.data());
}

}  // namespace txsc::driver
