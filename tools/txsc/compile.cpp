#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "codegen/codegen.h"
#include "ir/formats.h"
#include "runtime/report/files.h"
#include "tools/txsc/installation.h"
#include "tools/txsc/library_header.h"
#include "tools/txsc/origin.h"
#include "tools/txsc/specification.h"

namespace txsc::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standardOutput = "-";

std::string outputOf(const Compile& command) {
  if (!command.output.empty()) return command.output;
  const std::string stem = fs::path(command.files[0]).stem();
  if (command.product == Compile::Product::Library) return stem + ".a";
  return command.product == Compile::Product::Tester ? stem : std::string(standardOutput);
}

/// Any existing .txs or .cord file counts as a source: `-o a.txs b.txs` is a slip.
void refuseWrongOutput(const std::string& output, const Paths& sources) {
  std::error_code absent;
  bool isSource = frontend::isSourceName(fs::weakly_canonical(output, absent).native()) && fs::exists(output, absent);
  for (const std::string& source : sources) isSource |= fs::equivalent(source, output, absent);
  if (isSource || fs::is_directory(output, absent)) {
    throw std::runtime_error(fmt::format("the output {} is a {}; choose another name with -o", output,
                                         fs::is_directory(output, absent) ? "folder" : "source file"));
  }
}

/// Every unknown, and so every question to the solver, starts at a `?` of some edge.
bool mayNeedSolver(const ir::Program& program) { return std::ranges::any_of(program.edges, &ir::Edge::symbolic); }

/// GMP stays a file of its own, so that it can be replaced, as its licence demands.
std::vector<std::string> runtimeFiles(const char* runtime, bool carriesSolver) {
  std::vector<std::string> paths{installedFile(runtime), installedFile("lib/txsc/libgmp.a")};
  if (carriesSolver) paths.push_back(installedFile("lib/txsc/solver.o"));
  return paths;
}

std::string produce(const ir::Program& program, const Files& files, const Compile& command, const std::string& output) {
  codegen::ObjectOptions options{.nativeCpu = command.nativeCpu, .carriesSolver = mayNeedSolver(program)};
  options.origin = originOf(files) + contentsOf(options);
  switch (command.product) {
    case Compile::Product::Ir: return ir::print(program);
    case Compile::Product::Llvm: return codegen::llvmText(program);
    case Compile::Product::Library:
      options.name = moduleNameOf(output);
      return codegen::staticLibrary(codegen::objectFile(program, options),
                                    runtimeFiles("lib/txsc/library.o", options.carriesSolver));
    case Compile::Product::Tester: break;
  }
  return codegen::linkTester(codegen::objectFile(program, options),
                             runtimeFiles("lib/txsc/runtime.o", options.carriesSolver));
}

}  // namespace

int execute(const Compile& command) {
  const std::string output = outputOf(command);
  const bool isLibrary = command.product == Compile::Product::Library;
  if (output != standardOutput) refuseWrongOutput(output, command.files);
  // All that can fail comes before the library is written, so that it is not left without its header.
  const std::optional<LibraryHeader> header = isLibrary ? std::optional(prepareHeader(output)) : std::nullopt;
  const Files files = readFiles(command.files);
  std::optional<std::string> bytes;
  values::onLargeStack([&] {
    if (const auto program = loadProgram(files)) bytes = produce(*program, files, command, output);
  });
  if (!bytes) return statusErrors;
  if (output == standardOutput) {
    report::writeAll(stdout, *bytes, "to standard output");
  } else {
    report::replaceFile(output, *bytes, command.product == Compile::Product::Tester);
  }
  if (header) report::replaceFile(header->path, header->text);
  return statusDone;
}

}  // namespace txsc::driver
