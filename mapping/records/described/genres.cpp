#include "mapping/records/described/genres.hpp"

#include <string>

#include "mapping/records/described/forms.hpp"
#include "vocab/text.hpp"

namespace bibgraph::records {
namespace {

// The words are those of DCMI, DSpace, EPrints, info:eu-repo, COAR (c6501 and the like), VuFind and Koha.
constexpr Genre genres[] = {
    {"Thesis", 'a', 'm', 'm',
     "thesis|theses|dissertation|doctoralthesis|masterthesis|mastersthesis|bachelorthesis|phdthesis|tesis|"
     "tesina|"
     "these|tese|tesi|dissertacao|hochschulschrift|abschlussarbeit|masterarbeit|bachelorarbeit|c46ec|cdb06|"
     "cbdcc|"
     "c7a1f|"},
    {"Conference paper", 'a', 'a', ' ',
     "conferencepaper|conferenceobject|conferenceitem|conferencecontribution|objetodeconferencia|ponencia|"
     "konferenzbeitrag|c5794|cc94f|"},
    {"Book chapter", 'a', 'a', ' ',
     "bookpart|bookchapter|booksection|bookitem|bookcomponentpart|chapter|capitulo|buchkapitel|c3248|"},
    {"Article", 'a', 'a', ' ',
     "article|journalarticle|serialcomponentpart|contributiontoperiodical|preprint|articulo|artigo|articolo|"
     "artikel|aufsatz|c6501|c2df8fbb1|cdcae04bc|c816b|"},
    {"Review", 'a', 'a', 'o', "review|bookreview|revision|resena|rezension|cefa0|cba08|"},
    {"Report", 'a', 'm', 't',
     "report|technicalreport|workingpaper|technicaldocumentation|informe|reporte|rapport|bericht|c93fc|c18gh|"
     "c8042|"},
    {"Conference proceedings", 'a', 'm', ' ',
     "conferenceproceedings|conferenceproceeding|proceedings|cf744|"},
    {"Patent", 'a', 'm', 'j', "patent|patente|c15cd|"},
    {"Presentation", 'a', 'm', ' ', "presentation|lecture|poster|c8544|c6670|"},
    {"Dataset", 'm', 'm', ' ', "dataset|researchdata|conjuntodedatos|forschungsdaten|cddb1|"},
    {"Software", 'm', 'm', ' ', "software|computerfile|c5ce6|"},
    {"", 'e', 'm', ' ', "map|maps|atlas|globe|mapa|karte|cartographicmaterial|c12cd|"},
    {"", 'c', 'm', ' ', "score|musicalscore|notatedmusic|partitura|noten|c18cw|"},
    {"", 'j', 'm', ' ', "music|musicrecording|"},
    {"", 'i', 'm', ' ', "sound|soundrecording|audio|audiobook|c18cc|"},
    {"", 'g', 'm', ' ',
     "movingimage|video|videodisc|film|motionpicture|dvd|visualmaterial|visualmaterials|c12ce|c8a7e|"},
    {"", 'k', 'm', ' ', "image|stillimage|photo|photograph|imagen|bild|cc513|cecc8|"},
    {"", 'r', 'm', ' ', "physicalobject|"},
    {"", 't', 'm', ' ', "manuscript|manuscrito|handschrift|"},
    {"", 'a', 's', ' ',
     "journal|ejournal|serial|periodical|newspaper|continuingresource|revista|zeitschrift|c0640|"},
    {"", 'a', 'm', ' ', "book|ebook|monograph|libro|livro|livre|buch|text|c2f33|"},
};

const Genre* genre_of_word(std::string word) {
  std::erase(word, ' ');
  for (const Genre& genre : genres) {
    for (std::string_view words = genre.words; !words.empty();) {
      if (vocab::take_until(words, '|') == word) {
        return &genre;
      }
    }
  }
  return nullptr;
}

}  // namespace

const Genre* find_genre(std::string_view text) {
  std::string folded;
  vocab::append_folded(folded, is_uri(text) ? text.substr(text.find_last_of("/#:") + 1) : text);
  if (const Genre* genre = genre_of_word(folded)) {
    return genre;
  }
  // "Tesis de doctorado", "Peer-reviewed Article"
  const Genre* best = nullptr;
  for (const std::string_view word : vocab::split(folded, ' ')) {
    const Genre* genre = genre_of_word(std::string(word));
    best = genre != nullptr && (best == nullptr || genre < best) ? genre : best;
  }
  return best;
}

bool names_online_form(std::string_view text) {
  std::string folded;
  vocab::append_folded(folded, text);
  std::erase(folded, ' ');
  return folded.ends_with("ebook") || folded == "ejournal" || vocab::contains(folded, "online");
}

}  // namespace bibgraph::records
