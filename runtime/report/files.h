// Whole files. Each function throws `std::system_error` with a message that names the file.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace txsc::report {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// The usual limit is far above any specification or result; it stops a device or a wrong file from filling the memory.
std::string readFile(const std::string& path, std::size_t mostMegabytes = 256);
/// Of a temporary file.
std::string contentsOf(std::FILE* file);

/// A device, a pipe or an open stream is only ever appended to, never cut or replaced.
bool isStream(const std::string& path);
/// Empties the file, unless it is a stream.
File openForWriting(const std::string& path);

/// Finds out what it can about whether `replaceFile` will succeed, and leaves the file as it is.
void requireWritable(const std::string& path);
/// Writes beside the file and renames, so that a failure leaves the old one, and a running tester can be replaced.
void replaceFile(const std::string& path, std::string_view bytes, bool executable = false);
void writeAll(std::FILE* file, std::string_view bytes, const std::string& name);
/// Writes all that `from` holds, as `openForWriting` does.
void copyTo(const std::string& path, std::FILE* from);

/// Whether writing to one path would change the regular file that the other names, now or once it is made.
bool isSameFile(const std::string& left, const std::string& right);
/// Makes an empty file with a new name that only its owner can read, in the folder for temporary files.
std::string makeTemporaryFile(std::string_view suffix);
/// The same for reading and writing, but it is gone once it is closed.
File makeNamelessFile();

}  // namespace txsc::report
