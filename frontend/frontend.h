#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/program.h"

namespace txsc::frontend {

/// An expression to compile in the scope of the specification. It becomes a row of `Program::queries`.
struct Query {
  struct Variable {
    std::string name;
    std::string sort;
  };
  std::string text;
  std::string sort;                 ///< the sort to check it against; empty: infer it
  std::vector<Variable> variables;  ///< free in the text; the parameters of its function
};

/// A file as it was saved.
struct File {
  std::string path;
  std::string bytes;
};

struct Compilation {
  std::optional<ir::Program> program;  ///< none after an error; `ir::optimise` has not run on it
  std::string diagnostics;             ///< rendered, in source order
};

/// Whether the name ends in `.txs` or `.cord`, in any case.
bool isSourceName(std::string_view path);

/// All files form one specification. One whose name ends in `.cord`, in any case, is a Cord script.
Compilation compile(const std::vector<File>& files, const std::vector<Query>& queries, bool colour);

}  // namespace txsc::frontend
