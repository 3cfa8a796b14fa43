#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace scenario {

struct XmlName {
    std::string_view space;  ///< The namespace's URI.
    std::string_view local;

    friend bool operator==(const XmlName&, const XmlName&) = default;
};

/// An opening tag. Its views last as long as the call that it is passed to.
struct XmlTag {
    struct Attribute {
        XmlName name;
        std::string_view value;
    };

    XmlName name;
    std::vector<Attribute> attributes;
    std::size_t depth{};  ///< 0 for the root.
    Location where;

    [[nodiscard]] std::optional<std::string_view> find(const XmlName& attribute) const;
    /// Throws Error if the attribute is absent.
    [[nodiscard]] std::string_view require(const XmlName& attribute) const;
    /// A whole number from 0, after `lead`. Throws Error for anything else, or if it is absent with no fallback.
    [[nodiscard]] std::int32_t integer(const XmlName& attribute, std::optional<std::int32_t> fallback = {},
                                       std::string_view lead = {}) const;
};

struct XmlHandlers {
    std::function<void(const XmlTag&)> open;
    /// Gets the text since the last opening tag.
    std::function<void(const XmlName&, std::string_view)> close;
    std::function<void(std::string_view)> comment;
    /// Gets each piece of text as it comes, for elements that mix text and tags.
    std::function<void(std::string_view)> text;
};

/// Streams a document whose root must be `root`, unless that is empty. A document type declaration, and so any entity
/// of the document's own, is refused, and so is nesting over 64 deep.
void read_xml(const Source& source, const XmlName& root, const XmlHandlers& handlers);

}  // namespace scenario
