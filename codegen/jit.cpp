#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/MemoryBuffer.h>

#include <stdexcept>

#include "codegen/codegen.h"
#include "codegen/emit.h"

namespace txsc::codegen {
namespace {

void check(llvm::Error error) {
  if (error) throw std::runtime_error("the JIT failed: " + llvm::toString(std::move(error)));
}

template <class Result>
Result take(llvm::Expected<Result> result) {
  check(result.takeError());
  return std::move(*result);
}

}  // namespace

struct Jit::Session {
  std::unique_ptr<llvm::orc::LLJIT> orc;
};

/// The machine code is the very code that a tester gets.
Jit::Jit(ir::Program program) : program_(std::move(program)) {
  const std::string object = compileToObject(program_);
  session_ = std::make_unique<Session>(
      take(llvm::orc::LLJITBuilder().setPlatformSetUp(llvm::orc::setUpInactivePlatform).create()));
  check(session_->orc->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(object)));
  module_ = take(session_->orc->lookup(moduleSymbol)).toPtr<const TxscModule*>();
}

Jit::~Jit() = default;

}  // namespace txsc::codegen
