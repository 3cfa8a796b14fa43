#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include "formats/io/xml/xml.hpp"

namespace scenario::tabular {

/// The zip file that holds a workbook's parts.
class Archive {
public:
    /// `source` must outlive it. Throws Error if it is no zip file.
    explicit Archive(const Source& source);
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    [[nodiscard]] bool has(const std::string& part) const;
    /// Throws Error if the part is missing or is not XML.
    void read(const std::string& part, const XmlHandlers& handlers);

    /// Counts what the workbook takes when it is unpacked, and throws Error past the limit.
    void spend(std::size_t bytes);
    [[nodiscard]] Error damaged() const;

private:
    struct Part {
        unsigned long offset{};
        std::size_t size{};
    };

    const Source& m_source;
    std::map<std::string, Part> m_parts;  ///< By name, in lower case.
    std::size_t m_position{};
    std::size_t m_spent{};
    std::unique_ptr<void, void (*)(void*)> m_zip;
};

}  // namespace scenario::tabular
