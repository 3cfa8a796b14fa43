#include "formats/io/gdal/picture.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>

#include <algorithm>

#include "formats/io/gdal/gdal.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

/// One channel of a Picture, which GDAL's encoders read row by row with no copy of the whole.
class PictureBand : public GDALRasterBand {
public:
    /// Without a channel, it gives the places in the palette.
    PictureBand(const Picture& picture, std::optional<std::size_t> channel) : m_picture{picture}, m_channel{channel} {
        eDataType = GDT_Byte;
        nBlockXSize = picture.width();
        nBlockYSize = 1;
        for (const Colour colour : picture.palette()) {
            const GDALColorEntry entry{colour.red, colour.green, colour.blue, 255};
            m_table.SetColorEntry(m_table.GetColorEntryCount(), &entry);
            m_levels.push_back(std::array{colour.red, colour.green, colour.blue}[channel.value_or(0)]);
        }
    }

    GDALColorTable* GetColorTable() override { return m_channel ? nullptr : &m_table; }
    GDALColorInterp GetColorInterpretation() override {
        return m_channel ? static_cast<GDALColorInterp>(GCI_RedBand + *m_channel) : GCI_PaletteIndex;
    }

protected:
    CPLErr IReadBlock(int /*column*/, int row, void* block) override {
        const auto width = static_cast<std::size_t>(m_picture.width());
        const std::uint8_t* bytes = m_picture.bytes().data() + row * width * (m_levels.empty() ? 3 : 1);
        auto* levels = static_cast<std::uint8_t*>(block);
        for (std::size_t x = 0; x < width; ++x) {
            levels[x] = !m_channel ? bytes[x] : m_levels.empty() ? bytes[3 * x + *m_channel] : m_levels[bytes[x]];
        }
        // Rows are read once, from the top, so GDAL's cache need not keep them.
        return row > 0 ? FlushBlock(0, row - 1) : CE_None;
    }

private:
    const Picture& m_picture;
    std::optional<std::size_t> m_channel;
    GDALColorTable m_table;
    std::vector<std::uint8_t> m_levels;
};

class PictureDataset : public GDALDataset {
public:
    PictureDataset(const Picture& picture, Picture::Storage storage) {
        nRasterXSize = picture.width();
        nRasterYSize = picture.height();
        if (storage == Picture::Storage::palette) {
            SetBand(1, new PictureBand{picture, std::nullopt});
            return;
        }
        for (int channel = 0; channel < 3; ++channel) {
            SetBand(channel + 1, new PictureBand{picture, channel});
        }
    }
};

}  // namespace

Picture::Picture(int width, int height, Colour background, Storage storage)
    : m_width{width},
      m_height{height},
      m_bytes(static_cast<std::size_t>(width) * height * (storage == Storage::rgb ? 3 : 1)) {
    if (storage == Storage::palette) {
        m_palette.push_back(background);
        return;
    }
    for (int y = 0; y < height; ++y) {
        fill_row(y, 0, width, background);
    }
}

Colour Picture::at(int x, int y) const {
    const std::size_t pixel = static_cast<std::size_t>(y) * m_width + x;
    return m_palette.empty() ? Colour{m_bytes[3 * pixel], m_bytes[3 * pixel + 1], m_bytes[3 * pixel + 2]}
                             : m_palette[m_bytes[pixel]];
}

void Picture::fill_row(int y, int begin, int end, Colour colour) {
    begin = std::max(begin, 0);
    end = std::min(end, m_width);
    if (y < 0 || y >= m_height || begin >= end) {
        return;
    }
    const std::size_t row = static_cast<std::size_t>(y) * m_width;
    if (m_palette.empty()) {
        for (std::size_t pixel = row + begin; pixel < row + end; ++pixel) {
            m_bytes[3 * pixel] = colour.red;
            m_bytes[3 * pixel + 1] = colour.green;
            m_bytes[3 * pixel + 2] = colour.blue;
        }
        return;
    }
    const auto place = std::ranges::find(m_palette, colour) - m_palette.begin();
    if (place == 256) {
        throw Error{"a palette picture holds at most 256 colours"};
    }
    if (place == std::ssize(m_palette)) {
        m_palette.push_back(colour);
    }
    std::fill_n(&m_bytes[row + begin], end - begin, static_cast<std::uint8_t>(place));
}

PictureFormat picture_format_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".jpg" || extension == ".jpeg") {
        return PictureFormat::jpeg;
    }
    return extension == ".tif" || extension == ".tiff" ? PictureFormat::tiff : PictureFormat::png;
}

void write_picture(std::ostream& out, const Picture& picture, PictureFormat format) {
    constexpr int longest_jpeg_side = 65500;
    const bool jpeg = format == PictureFormat::jpeg;
    const bool tiff = format == PictureFormat::tiff;
    if (jpeg && std::max(picture.width(), picture.height()) > longest_jpeg_side) {
        throw Error{fmt::format("the picture is {} x {} pixels, and a JPEG holds at most {} a side", picture.width(),
                                picture.height(), longest_jpeg_side),
                    "name a .png file"};
    }
    const MemoryFile file{"picture"};
    PictureDataset source{picture,
                          jpeg || picture.palette().empty() ? Picture::Storage::rgb : Picture::Storage::palette};
    CPLStringList options;
    options.AddString(jpeg ? "QUALITY=90" : tiff ? "COMPRESS=DEFLATE" : "ZLEVEL=6");
    GDALDriver& driver = gdal_driver(jpeg ? "JPEG" : tiff ? "GTiff" : "PNG");
    if (!Dataset{driver.CreateCopy(file.path().c_str(), &source, TRUE, options.List(), nullptr, nullptr)}) {
        throw gdal_error({}, "cannot encode the picture");
    }
    out << file.bytes();
}

}  // namespace scenario
