#include "tools/txsc/installation.h"

#include <filesystem>
#include <stdexcept>

namespace txsc::driver {

std::string installedFile(std::string_view name) {
  const std::string path = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / name;
  if (!std::filesystem::exists(path)) throw std::runtime_error("the installation of txsc lacks " + path);
  return path;
}

}  // namespace txsc::driver
