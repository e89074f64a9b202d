// IR to LLVM to an object file. Private to this folder.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "ir/program.h"

namespace llvm {
class Constant;
class GlobalVariable;
class LLVMContext;
class Module;
}  // namespace llvm

namespace txsc::codegen {

inline constexpr const char* moduleSymbol = "txscModule";
/// Ends the name of a function in `Version::Assuming`.
inline constexpr const char* assumingSuffix = ".assuming";

/// `serialised` becomes `TxscModule::program`.
std::unique_ptr<llvm::Module> emit(const ir::Program& program, std::string_view serialised, llvm::LLVMContext& context);

llvm::GlobalVariable* defineConstant(llvm::Module& module, std::string_view name, llvm::Constant* value);

/// Emits, optimises and generates machine code, without the serialised program.
std::string compileToObject(const ir::Program& program);

}  // namespace txsc::codegen
