#include "formats/io/gdal/picture_reader.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <vector>

namespace scenario {
namespace {

constexpr double most_picture_pixels = 1e9;
constexpr int longest_picture_side = 1'000'000;

/// The format that the first bytes claim, so that even a file that GDAL cannot open is refused by that name.
std::string claimed_format(const Source& source) {
    using namespace std::string_view_literals;
    const std::string_view bytes = source.bytes;
    if (bytes.starts_with("\x89PNG")) {
        return "PNG";
    }
    if (bytes.starts_with("\xFF\xD8")) {
        return "JPEG";
    }
    for (const auto start : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (bytes.starts_with(start)) {
            return "TIFF";
        }
    }
    throw Error{Location{source.name}, "this is not a PNG, JPEG or TIFF picture",
                "save it in one of those formats, or as a vector plan: GeoJSON, GeoPackage, Shapefile, OpenStreetMap, "
                "ASCII DXF or WKT"};
}

std::string_view metadata_of(GDALMajorObject& object, const char* key, const char* domain = "IMAGE_STRUCTURE") {
    const char* value = object.GetMetadataItem(key, domain);
    return value != nullptr ? value : "";
}

/// Turns the samples of any picture that is not plain 8-bit RGB into that.
class SampleMeaning {
public:
    explicit SampleMeaning(GDALDataset& dataset) : m_colour_bands{dataset.GetRasterCount() >= 3 ? 3 : 1} {
        GDALRasterBand& first = *dataset.GetRasterBand(1);
        const std::string bits{metadata_of(first, "NBITS")};
        const int depth = bits.empty() ? GDALGetDataTypeSizeBits(first.GetRasterDataType()) : std::stoi(bits);
        const unsigned brightest = (1U << static_cast<unsigned>(std::clamp(depth, 1, 16))) - 1;
        for (unsigned sample = 0; sample < 1U << 16U; ++sample) {
            m_levels.push_back((std::min(sample, brightest) * 255 + brightest / 2) / brightest);
        }
        if (const GDALColorTable* table = first.GetColorTable(); table != nullptr && m_colour_bands == 1) {
            m_table.resize(m_levels.size(), {255, 255, 255, 255});
            for (int i = 0; i < std::min<int>(table->GetColorEntryCount(), std::ssize(m_table)); ++i) {
                m_table[i] = *table->GetColorEntry(i);
            }
        }
        // PNG's one transparent colour comes as a no-data value on each band.
        for (int band = 1; band <= m_colour_bands; ++band) {
            int present = 0;
            const double value = dataset.GetRasterBand(band)->GetNoDataValue(&present);
            m_clear.push_back(present != 0 ? value : -1);
        }
        if (dataset.GetRasterCount() > m_colour_bands) {
            GDALRasterBand& next = *dataset.GetRasterBand(m_colour_bands + 1);
            m_has_alpha = next.GetColorInterpretation() == GCI_AlphaBand;
            m_premultiplied = metadata_of(next, "ALPHA") == "PREMULTIPLIED";
        }
        m_plain = m_colour_bands == 3 && depth == 8 && m_clear[0] < 0 && !m_has_alpha;
    }

    [[nodiscard]] bool plain() const { return m_plain; }
    [[nodiscard]] int bands() const { return m_colour_bands + (m_has_alpha ? 1 : 0); }

    /// Both rows hold one band after another.
    void convert(const std::uint16_t* samples, std::size_t width, std::uint8_t* rgb) const {
        const std::size_t step = m_colour_bands == 3 ? width : 0;
        const std::size_t alpha = m_has_alpha ? m_colour_bands * width : 0;
        std::array<std::uint16_t, 4> last{};
        std::array<std::uint8_t, 3> colour = on_white(last);
        for (std::size_t x = 0; x < width; ++x) {
            const std::array pixel{samples[x], samples[x + step], samples[x + 2 * step], samples[x + alpha]};
            if (pixel[0] != last[0] || pixel[1] != last[1] || pixel[2] != last[2] || pixel[3] != last[3]) {
                last = pixel;
                colour = on_white(pixel);
            }
            rgb[x] = colour[0];
            rgb[x + width] = colour[1];
            rgb[x + 2 * width] = colour[2];
        }
    }

private:
    [[nodiscard]] std::array<std::uint8_t, 3> on_white(const std::array<std::uint16_t, 4>& pixel) const {
        std::array<int, 3> levels{m_levels[pixel[0]], m_levels[pixel[1]], m_levels[pixel[2]]};
        int alpha = m_has_alpha ? m_levels[pixel[3]] : 255;
        if (!m_table.empty()) {
            const GDALColorEntry& entry = m_table[pixel[0]];
            levels = {entry.c1, entry.c2, entry.c3};
            alpha = alpha * entry.c4 / 255;
        } else if (std::equal(m_clear.begin(), m_clear.end(), pixel.begin())) {
            alpha = 0;
        }
        std::array<std::uint8_t, 3> colour{};
        std::ranges::transform(levels, colour.begin(), [&](int level) {
            return std::min(255, (m_premultiplied ? level : (level * alpha + 127) / 255) + 255 - alpha);
        });
        return colour;
    }

    int m_colour_bands;
    std::vector<std::uint8_t> m_levels;
    std::vector<GDALColorEntry> m_table;
    std::vector<double> m_clear;
    bool m_has_alpha{};
    bool m_premultiplied{};
    bool m_plain{};
};

}  // namespace

PictureReader::PictureReader(const Source& source, Reporter& reporter)
    : m_where{source.name},
      m_format{claimed_format(source)},
      m_reporter{reporter},
      m_file{"picture", source.bytes},
      m_dataset{open_dataset(m_file.path(), DatasetKind::raster, {m_format == "TIFF" ? "GTiff" : m_format})} {
    if (!m_dataset || m_dataset->GetRasterCount() == 0) {
        throw Error{m_where, fmt::format("the header of this {} picture is damaged", m_format),
                    "check that the file is whole, and within the limit of 1,000 million pixels and 1 million a side"};
    }
    if (static_cast<double>(width()) * height() > most_picture_pixels ||
        std::max(width(), height()) > longest_picture_side) {
        throw Error{
            m_where,
            fmt::format("this {} picture is {} x {} pixels; the limit is 1,000 million pixels, and 1 million a side",
                        m_format, width(), height()),
            "scale it down"};
    }
    if (const GDALDataType type = m_dataset->GetRasterBand(1)->GetRasterDataType();
        type != GDT_Byte && type != GDT_UInt16) {
        throw Error{m_where,
                    fmt::format("this {} picture has samples of the type {}", m_format, GDALGetDataTypeName(type)),
                    "save it with 8 or 16 bits a channel"};
    }
    if (const auto turn = metadata_of(*m_dataset, "EXIF_Orientation", "");
        !turn.empty() && turn != "1" && turn != "0") {
        reporter.warn(m_where, "the picture is read as it is stored, though its EXIF tag has viewers turn or flip it",
                      "save it again from a paint program, so that coordinates match what you see");
    }
}

int PictureReader::width() const {
    return m_dataset->GetRasterXSize();
}

int PictureReader::height() const {
    return m_dataset->GetRasterYSize();
}

void PictureReader::read(const TakeRow& take) {
    const SampleMeaning meaning{*m_dataset};
    const auto columns = static_cast<std::size_t>(width());
    int block_width{};
    int block_height{};
    m_dataset->GetRasterBand(1)->GetBlockSize(&block_width, &block_height);
    // A strip small enough to stay in the processor's cache.
    const int rows = std::clamp((1 << 17) / width(), 1, 64);
    const std::size_t row_samples = columns * meaning.bands();
    const GSpacing sample_bytes = meaning.plain() ? 1 : 2;
    std::vector<std::uint16_t> strip(rows * row_samples);
    std::vector<std::uint8_t> converted(3 * columns);
    for (int top = 0, count = 0; top < height(); top += count) {
        // A strip of a tiled TIFF ends with its row of tiles, which is then dropped from GDAL's cache.
        count = std::min({rows, height() - top, block_height > 1 ? block_height - top % block_height : rows});
        if (m_dataset->RasterIO(GF_Read, 0, top, width(), count, strip.data(), width(), count,
                                meaning.plain() ? GDT_Byte : GDT_UInt16, meaning.bands(), nullptr, sample_bytes,
                                sample_bytes * row_samples, sample_bytes * columns, nullptr) != CE_None) {
            throw Error{
                m_where,
                fmt::format("this {} picture is damaged or cut short, near row {} of {}", m_format, top, height()),
                "copy or save it again"};
        }
        for (int band = 1; band <= m_dataset->GetRasterCount() && (top + count) % block_height == 0; ++band) {
            m_dataset->GetRasterBand(band)->FlushCache();
        }
        for (int row = 0; row < count; ++row) {
            const std::uint8_t* rgb = converted.data();
            if (meaning.plain()) {
                rgb = reinterpret_cast<const std::uint8_t*>(strip.data()) + row * row_samples;
            } else {
                meaning.convert(strip.data() + row * row_samples, columns, converted.data());
            }
            take(rgb, rgb + columns, rgb + 2 * columns);
        }
        m_reporter.progress("reading the picture", static_cast<double>(top + count) / height());
    }
}

}  // namespace scenario
