#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace scenario {

struct TableSettings;

/// The bytes of an input, with the name that messages give it. Every reader takes one.
struct Source {
    std::string name;
    std::string bytes;
    std::shared_ptr<TableSettings> table_settings{};  ///< What the command line says of tables, or null.
};

enum class EmptyInput { refuse, accept };

/// Reads a whole file, or standard input for `-`. Throws Error if it cannot be read, is a terminal, or is larger
/// than `limit` bytes.
[[nodiscard]] Source read_source(const std::string& path, std::size_t limit = std::size_t{1} << 30U,
                                 EmptyInput empty = EmptyInput::refuse);

}  // namespace scenario
