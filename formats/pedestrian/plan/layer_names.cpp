#include "formats/pedestrian/plan/layer_names.hpp"

#include <algorithm>
#include <array>
#include <regex>

#include "libscenario/base/core/words.hpp"

namespace scenario::layout {
namespace {

/// The first that matches counts. In a list of stems, `_` stands for the start or the end of a word.
constexpr auto subject_stems = std::to_array<std::pair<Subject, std::string_view>>({
    {Subject::other,
     "_anno _dim _text _note _iden _tag _symb _demo _roof _ceil _head _overhead _found _footing _footer _stem_ light "
     "_elec _elev _sect _3d bemas bemaß beschrift"},
    {Subject::window,
     "window _glaz _glass _curtain _opening fenster _fenetre _fenêtre _ventana _finestr _janela _apertur "
     "窓 窗"},
    {Subject::door, "_door tuer tür _porte_ _portes_ _porta_ _portas_ _puerta _deur 扉 ドア 门 門"},
    {Subject::wall,
     "wall wand_ waende wände mauer _partition _mur_ _murs_ _muro _muri_ _muratur _cloison _pared _paret "
     "_muur _muren_ 壁 墙 牆"},
    {Subject::column, "_column _cols_ _pillar stuetze stütze _poteau _pilar _pilastr 柱"},
    {Subject::other,
     "_furn _chair _table _desk _equip _fixt _fitting _plumb _stair _grid _axis _axes _hatch _patt _detail _title "
     "_border _frame _defpoints _viewport _site _topo _plant _tree _landscap _lift _elevator moebel möbel trepp "
     "_mobil"},
});

/// In lower case, with `_` around each word, and without the name of the drawing that the layer was bound from.
std::string marked_words(std::string_view name) {
    std::string words = "_" + lower_case(name.substr(name.find_last_of("$|") + 1).substr(0, 255)) + "_";
    const auto is_gap = [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; };
    std::ranges::replace_if(words, is_gap, '_');
    return words;
}

}  // namespace

Subject subject_of(std::string_view name) {
    const std::string words = marked_words(name);
    for (const auto& [subject, stems] : subject_stems) {
        if (std::ranges::any_of(split(stems, " "), [&](auto stem) { return words.find(stem) != std::string::npos; })) {
            return subject;
        }
    }
    return Subject::unknown;
}

std::optional<std::string> level_in_layer(std::string_view name) {
    static const std::regex pattern{"_(?:(?:level|storey|lvl)_?|l)(\\d{1,3})_"};
    const std::string words = marked_words(name);
    std::smatch match;
    return std::regex_search(words, match, pattern) ? std::optional{std::to_string(std::stoi(match[1]))} : std::nullopt;
}

}  // namespace scenario::layout
