package generate

import (
	"slices"
	"strings"

	"github.com/rejeu/rejeu/internal/base/random"
)

// language holds common given names, and the halves from which surnames are coined so that they
// sound right without being borrowed from real riders.
type language struct{ given, stems, endings []string }

func newLanguage(given, stems, endings string) *language {
	words := func(list string) []string {
		fields := strings.Fields(list)
		for i, field := range fields {
			fields[i] = strings.ReplaceAll(field, "_", " ")
		}
		return fields
	}
	return &language{words(given), words(stems), words(endings)}
}

var (
	french = newLanguage(
		"Adrien Antoine Aurélien Baptiste Bastien Clément Corentin Émile Étienne Florent Gaël Hugo Jules Léo Loïc Lucien Maël Marius Mathis Maxence Noé Quentin Rémi Sacha Théo Tristan Valentin Yanis",
		"Aubr Barv Bress Chalv Charv Corv Daur Delv Faur Ferv Gaudr Grenv Jarn Lauv Marv Maur Montr Nerv Perv Quen Rouv Sauv Tern Vauv Vern",
		"ac ault anel eron elin eau ignac illon isset oux otte ière")
	dutch = newLanguage(
		"Arne Bram Cas Daan Dries Floris Gijs Jelle Jens Joris Koen Lars Lennert Maarten Niels Pim Robbe Ruben Senne Siebe Stijn Teun Thijs Ward Wessel",
		"Van_Aren Van_Bercke Van_Doren Van_Elze Van_Hazel Van_Linde Van_Wilge Beuken Dijken Eiken Haver Hoog Kempe Molen Ooster Rogge Steen Veen Wester Zand Zuider",
		"beek berge broek daal donk gaard hoven hout kamp laar rode veld")
	italian = newLanguage(
		"Alessio Andrea Carlo Cesare Dario Edoardo Elia Enrico Fabio Federico Giacomo Giulio Leonardo Lorenzo Luca Manuel Mattia Michele Nicolò Pietro Riccardo Samuele Tommaso",
		"Albr Barg Bord Calv Cerv Dorn Falc Ferl Garz Grav Lanz Marv Mond Orv Pasq Ravn Sald Scarn Torv Vald Zorn",
		"acci anesi ardi azzi elli esco etti ighi ini olani one ucci")
	spanish = newLanguage(
		"Adrián Álvaro Andrés Bruno Camilo Diego Emilio Esteban Gonzalo Héctor Ignacio Iker Jaime Joaquín Julián Mateo Nicolás Pablo Ramiro Raúl Sergio Tomás Unai",
		"Alc Almend Arn Barc Berm Cald Carv Encin Esc Fresn Gald Hinoj Larr Mont Olm Pedr Quint Robl Sald Torr Vald Zarz",
		"aceda adero ales anedo arejo eda ejón ero illas ón osa uela")
	portuguese = newLanguage(
		"Afonso Bernardo Caio Diogo Duarte Gonçalo Henrique Joaquim Martim Nuno Rodrigo Simão Tiago Tomé Vasco",
		"Alv Azinh Barr Carv Cerd Figu Louz Marm Pinh Ribad Salg Tabo Valad", "adas al eda eiro elos inho osa ães")
	english = newLanguage(
		"Aidan Alfie Callum Cody Connor Declan Dylan Elliot Ewan Finn Fraser Harvey Isaac Jamie Kieran Lachlan Logan Mason Nathan Oscar Owen Reece Rory Toby Wyatt",
		"Alder Ash Black Brack Cald Cran Dun Elder Fair Fen Hart Haw Kings Lark Marl Nether Pen Red Stan Thorn Whit Wick",
		"bourne brook bury combe cott croft dale field ford holt mere worth")
	german = newLanguage(
		"Anton Benedikt Elias Emil Fabian Florian Hannes Jannik Jonas Jörg Kilian Lennart Linus Lukas Mats Moritz Niklas Silvan Till Tobias Urs",
		"Ahren Birken Dorn Eschen Falken Gras Hasel Hollen Kirsch Lerchen Mühl Rauten Reh Stein Tannen Weiden Winter",
		"acker auer bach brunn egger feld hofer horst leitner rath thal wald")
	danish = newLanguage(
		"Anders Asger Eirik Emil Espen Frederik Halvor Henrik Jeppe Kasper Lasse Magnus Malte Rune Sindre Søren Troels Viggo",
		"Aske Birke Bjerre Ege Elve Fjord Grøn Hassel Holme Klit Lyng Møller Rønne Sol Strand Vester Øster",
		"bæk dal gaard holm lund mose næs rud stad toft vang vik")
	slovene = newLanguage(
		"Aljaž Anže Blaž Gal Gašper Jaka Klemen Lovro Matic Miha Nejc Rok Tilen Urban Vid Žiga",
		"Brez Dobr Gabr Hrast Jav Jel Kamn Lesk Orl Podl Rib Smrek Vrb", "anec aršek ovec ovnik inšek ičar enik avčič")
	polish = newLanguage(
		"Bartosz Dawid Filip Igor Jakub Kacper Kamil Maciej Marcin Mikołaj Oskar Patryk Szymon Tymon Wiktor",
		"Brzez Dębn Grab Jawor Kalin Leszcz Modrz Olsz Sosn Topol Wierzb Żuraw", "ak ański czyk ecki ewicz icki iński owiak")
	czech = newLanguage(
		"Adam Dominik Hynek Jáchym Jindřich Kryštof Lukáš Marek Matěj Ondřej Radim Štěpán Tomáš Vojtěch",
		"Bor Břez Doubr Habr Jas Javor Kalin Lip Olš Smrč Topol Vrb", "ánek ec enský íček ínek ka ovec ovský")
	japanese = newLanguage(
		"Daiki Haruto Hayato Itsuki Kaito Kenta Minato Naoki Ren Riku Shota Sora Takumi Yuto",
		"Aki Fuji Hoshi Iwa Kiri Kuro Matsu Mizu Shira Sugi Taka Tsuki", "bara hama kawa mine mori no saki zawa")
	tigrinya = newLanguage(
		"Abel Aman Dawit Efrem Filmon Haben Kibrom Mehari Nahom Robel Samson Simon Yonas Yosief",
		"Gebre Habte Haile Kidane Tekle Tesfa Welde Zera", "ab berhan hiwet mikael sellasie tsion yohannes")
)

type nation struct {
	code  string
	share int
	*language
}

var nations = []nation{
	{"FR", 26, french}, {"BE", 20, dutch}, {"IT", 22, italian}, {"ES", 16, spanish}, {"NL", 15, dutch},
	{"DE", 11, german}, {"GB", 10, english}, {"DK", 8, danish}, {"AU", 8, english}, {"US", 7, english},
	{"CO", 8, spanish}, {"NO", 7, danish}, {"CH", 5, german}, {"PT", 6, portuguese}, {"SI", 4, slovene},
	{"PL", 4, polish}, {"AT", 4, german}, {"CZ", 4, czech}, {"JP", 4, japanese}, {"NZ", 3, english},
	{"CA", 3, english}, {"IE", 2, english}, {"LU", 2, french}, {"ER", 2, tigrinya}, {"EC", 2, spanish},
	{"BR", 2, portuguese},
}

func drawNation(stream *random.Stream) nation {
	return weighted(stream, nations, func(n nation) int { return n.share })
}

func nationOf(code string) nation {
	return nations[slices.IndexFunc(nations, func(n nation) bool { return n.code == code })]
}

// freeName draws a name that nobody has, double-barrelled once the short ones run low.
func (l *language) freeName(stream *random.Stream, taken map[string]bool) string {
	surname := func() string { return pick(stream, l.stems) + pick(stream, l.endings) }
	for attempt := 0; ; attempt++ {
		name := pick(stream, l.given) + " " + surname()
		if attempt >= 4 {
			name += "-" + surname()
		}
		if !taken[name] {
			taken[name] = true
			return name
		}
	}
}
