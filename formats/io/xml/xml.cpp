#include "formats/io/xml/xml.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <limits>
#include <memory>

#include "formats/io/text/encoding.hpp"
#include "formats/io/text/input.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

constexpr char space_separator = '\n';

XmlName split_name(std::string_view name) {
    const std::size_t at = name.rfind(space_separator);
    return at == std::string_view::npos ? XmlName{{}, name} : XmlName{name.substr(0, at), name.substr(at + 1)};
}

class XmlStream {
public:
    XmlStream(const Source& source, const XmlName& root, const XmlHandlers& handlers)
        : m_source{source}, m_root{root}, m_handlers{handlers}, m_tag{.where = {source.name}} {
        XML_SetUserData(m_parser.get(), this);
        XML_SetElementHandler(m_parser.get(), guarded<&XmlStream::open>, guarded<&XmlStream::close>);
        XML_SetCharacterDataHandler(m_parser.get(), guarded<&XmlStream::text>);
        XML_SetCommentHandler(m_parser.get(), guarded<&XmlStream::comment>);
        XML_SetStartDoctypeDeclHandler(m_parser.get(), guarded<&XmlStream::doctype>);
    }

    void run() {
        std::string encoding;
        XML_SetUnknownEncodingHandler(m_parser.get(), note_encoding, &encoding);
        const auto status =
            XML_Parse(m_parser.get(), m_source.bytes.data(), static_cast<int>(m_source.bytes.size()), 1);
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
        if (!encoding.empty()) {
            const Source text = in_file(m_source.name, [&] {
                return decoded(m_source, encoding, "correct the encoding in the file's first line");
            });
            XmlStream converted{text, m_root, m_handlers};
            XML_SetEncoding(converted.m_parser.get(), "UTF-8");
            converted.run();
        } else if (status != XML_STATUS_OK) {
            throw Error{here(),
                        fmt::format("this is not valid XML: {}", XML_ErrorString(XML_GetErrorCode(m_parser.get())))};
        }
    }

private:
    /// Expat knows only UTF-8, UTF-16 and Latin-1, each by one name, and stops before the root at any other.
    static int note_encoding(void* encoding, const char* name, XML_Encoding* /*map*/) {
        *static_cast<std::string*>(encoding) = name;
        return XML_STATUS_ERROR;
    }

    /// An exception must not pass through the C parser.
    template <auto Handler, typename... Arguments>
    static void guarded(void* data, Arguments... arguments) {
        auto& stream = *static_cast<XmlStream*>(data);
        try {
            if (!stream.m_failure) {
                (stream.*Handler)(arguments...);
            }
        } catch (...) {
            stream.m_failure = std::current_exception();
            XML_StopParser(stream.m_parser.get(), XML_FALSE);
        }
    }

    [[nodiscard]] Location here() const { return {m_source.name, XML_GetCurrentLineNumber(m_parser.get())}; }

    void open(const char* name, const char** attributes) {
        constexpr std::size_t deepest = 64;
        m_tag.name = split_name(name);
        m_tag.depth = m_depth++;
        m_tag.where.line = XML_GetCurrentLineNumber(m_parser.get());
        if (m_depth > deepest) {
            throw Error{here(), fmt::format("the XML is nested deeper than the limit of {}", deepest)};
        }
        if (m_tag.depth == 0 && !m_root.local.empty() && m_tag.name != m_root) {
            throw Error{here(),
                        fmt::format("the root is {} in the namespace {}", in_quotes(m_tag.name.local),
                                    in_quotes(m_tag.name.space)),
                        fmt::format("it must be '{}' in '{}'", m_root.local, m_root.space)};
        }
        m_tag.attributes.clear();
        for (; *attributes != nullptr; attributes += 2) {
            m_tag.attributes.push_back({split_name(attributes[0]), attributes[1]});
        }
        m_text.clear();
        m_handlers.open(m_tag);
    }

    void close(const char* name) {
        --m_depth;
        if (m_handlers.close) {
            m_handlers.close(split_name(name), m_text);
        }
    }

    void text(const char* bytes, int size) {
        m_text.append(bytes, size);
        if (m_handlers.text) {
            m_handlers.text({bytes, static_cast<std::size_t>(size)});
        }
    }

    void comment(const char* text) {
        if (m_handlers.comment) {
            m_handlers.comment(text);
        }
    }

    void doctype(const char* /*name*/, const char* /*system*/, const char* /*public_id*/, int /*has_subset*/) {
        throw Error{here(), "a document type declaration is not accepted, since it can define entities",
                    "remove <!DOCTYPE ...>"};
    }

    const Source& m_source;
    XmlName m_root;
    const XmlHandlers& m_handlers;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> m_parser{XML_ParserCreateNS(nullptr, space_separator),
                                                                     XML_ParserFree};
    std::exception_ptr m_failure;
    XmlTag m_tag;
    std::string m_text;
    std::size_t m_depth{};
};

}  // namespace

std::optional<std::string_view> XmlTag::find(const XmlName& attribute) const {
    const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
    return found == attributes.end() ? std::nullopt : std::optional{found->value};
}

std::string_view XmlTag::require(const XmlName& attribute) const {
    if (const auto value = find(attribute)) {
        return *value;
    }
    throw Error{
        where, fmt::format("{} has no attribute '{}'", in_quotes(name.local), attribute.local),
        attribute.space.empty() ? "it takes no prefix" : fmt::format("it needs the prefix of '{}'", attribute.space)};
}

std::int32_t XmlTag::integer(const XmlName& attribute, std::optional<std::int32_t> fallback,
                             std::string_view lead) const {
    if (fallback && !find(attribute)) {
        return *fallback;
    }
    const std::string_view text = require(attribute);
    const auto value = text.starts_with(lead) ? parse_integer(text.substr(lead.size())) : std::nullopt;
    if (!value || *value < 0 || *value > std::numeric_limits<std::int32_t>::max()) {
        throw Error{where, fmt::format("{} is {}, but must be a plain whole number such as {}254", attribute.local,
                                       in_quotes(text), lead)};
    }
    return static_cast<std::int32_t>(*value);
}

void read_xml(const Source& source, const XmlName& root, const XmlHandlers& handlers) {
    XmlStream{source, root, handlers}.run();
}

}  // namespace scenario
