# The demo's exercises: a class trip to an English-speaking town.
#
# In a pattern, (a|b) is a choice and [a] is optional. Each entry of `variants` fills the {slots}
# and makes one prompt. `responses` go into the grammar; `unlisted` are correct but missing from
# it, as in any real grammar; `errors` have the right meaning in wrong English. A response to
# another variant is an error of meaning.

exercises:
  - prompt: "Frag: {de} Fahrräder mieten"
    translation: "Ask to rent {en} bikes"
    variants: [{de: 2, en: two}, {de: 3, en: three}, {de: 10, en: ten}]
    responses: ["(can i|could i|i would like to|i'd like to) (rent|hire) {en} (bikes|bicycles) [please]"]
    unlisted: ["(can we|we would like to) rent {en} bikes"]
    errors:
      - "(can i|i would like to) rent {en} bike [please]"
      - "i would like rent {en} bikes"
      - "can i to rent {en} bikes"
  - prompt: "Frag: Wann öffnet {de}?"
    translation: "Ask when the {en} opens"
    variants: [{de: die Bibliothek, en: library}, {de: die Bäckerei, en: bakery}, {de: die Burg, en: castle}]
    responses: ["[excuse me] (when|what time) does the {en} open"]
    unlisted: ["do you know when the {en} opens"]
    errors: ["when opens the {en}", "(when|what time) (do the {en} open|does the {en} opens|does {en} open)"]
  - prompt: "Sag: Ich habe {de} verloren"
    translation: "Say that you have lost your {en}"
    variants: [{de: meinen Schirm, en: umbrella}, {de: meine Karte, en: map}, {de: meine Mütze, en: cap}]
    responses: ["(i have|i've|i) lost my {en}", "i can't find my {en}"]
    unlisted: ["i think i have lost my {en}"]
    errors: ["i (have lose|has lost|am lost) my {en}", "i have my {en} lost"]
  - prompt: "Sag: Meine Tante ist {de}"
    translation: "Say that your aunt is a {en}"
    variants: [{de: Lehrerin, en: teacher}, {de: Bäuerin, en: farmer}, {de: Pilotin, en: pilot}]
    responses: ["my aunt (is|works as) a {en}"]
    unlisted: ["i have an aunt who is a {en}"]
    errors: ["my aunt (is|are a|work as a|is an) {en}"]
  - prompt: "Frag: eine Scheibe {de}"
    translation: "Ask for a slice of {en}"
    variants: [{de: Brot, en: bread}, {de: Schinken, en: ham}, {de: Melone, en: melon}]
    responses: ["(can i have|could i have|i would like|i'd like) a slice of {en} [please]", "a slice of {en} please"]
    unlisted: ["may i have a slice of {en}"]
    errors: ["can i become a slice of {en}", "(can i have|i would like) (a slice|slice of|a slices of) {en} [please]"]
  - prompt: "Sag: Ich bin {de} Jahre alt"
    translation: "Say that you are {en} years old"
    variants: [{de: 13, en: thirteen}, {de: 14, en: fourteen}, {de: 30, en: thirty}]
    responses: ["(i am|i'm) {en} [years old]"]
    unlisted: ["my age is {en}"]
    errors: ["i have {en} years", "(i am|i'm) {en} (year old|years)"]
  - prompt: "Frag: Wie komme ich {de}?"
    translation: "Ask the way to the {en}"
    variants: [{de: zum Hafen, en: harbour}, {de: zum Strand, en: beach}, {de: zur Brücke, en: bridge}]
    responses: ["[excuse me] how (do|can) i get to the {en}", "can you tell me the way to the {en} [please]"]
    unlisted: ["which way is the {en}"]
    errors: ["how (come i|i get) to the {en}", "how do i get (the|to) {en}", "can you say me the way to the {en}"]
  - prompt: "Sag: Mein Cousin spielt {de}"
    translation: "Say that your cousin plays {en}"
    variants: [{de: Schach, en: chess}, {de: Golf, en: golf}, {de: Handball, en: handball}]
    responses: ["my cousin (plays|is playing) {en}"]
    unlisted: ["my cousin is a {en} player"]
    errors: ["my cousin (play|is play|playing|plays the) {en}"]
  - prompt: "Frag: Was kosten {de}?"
    translation: "Ask the price of the {en}"
    variants: [{de: die Kerzen, en: candles}, {de: die Kirschen, en: cherries}, {de: die Stifte, en: pens}]
    responses: ["how much are (the|these) {en} [please]", "(how much|what) do (the|these) {en} cost"]
    unlisted: ["what is the price of the {en}"]
    errors: ["how (much is|many are) the {en}", "what cost the {en}", "how much are this {en}"]
  - prompt: "Sag: Gestern war es {de}"
    translation: "Say that it was {en} yesterday"
    variants: [{de: windig, en: windy}, {de: sonnig, en: sunny}, {de: neblig, en: foggy}]
    responses: ["it was {en} yesterday", "yesterday it was {en}"]
    unlisted: ["yesterday was a {en} day"]
    errors: ["yesterday (was it|it is) {en}", "it were {en} yesterday"]
  - prompt: "Frag: Darf ich {de} ausleihen?"
    translation: "Ask to borrow their {en}"
    variants: [{de: dein Lineal, en: ruler}, {de: deine Kamera, en: camera}, {de: dein Handtuch, en: towel}]
    responses: ["(can|could|may) i borrow your {en} [please]", "(can|could) you lend me your {en} [please]"]
    unlisted: ["is it okay if i borrow your {en}"]
    errors: ["can i (lend your|borrow you|to borrow your) {en} [please]", "can you borrow me your {en}"]
  - prompt: "Sag: Die Fähre fährt um {de} Uhr"
    translation: "Say that the ferry leaves at {en} o'clock"
    variants: [{de: 5, en: five}, {de: 9, en: nine}, {de: 11, en: eleven}]
    responses: ["the (ferry|boat) (leaves|goes) at {en} [o'clock]"]
    unlisted: ["the ferry is leaving at {en}"]
    errors: ["the ferry (leave at|drives at|leaves on) {en} [o'clock]", "the ferry leaves at {en} clock"]
  - prompt: "Sag: Ich habe Angst vor {de}"
    translation: "Say that you are afraid of {en}"
    variants: [{de: Spinnen, en: spiders}, {de: Pferden, en: horses}, {de: Schlangen, en: snakes}]
    responses: ["(i am|i'm) (afraid|scared) of {en}"]
    unlisted: ["i am frightened of {en}"]
    errors: ["i have fear of {en}", "(i am|i'm) afraid (from|for) {en}", "i afraid of {en}"]
  - prompt: "Sag: Ich esse nie {de}"
    translation: "Say that you never eat {en}"
    variants: [{de: Pilze, en: mushrooms}, {de: Zwiebeln, en: onions}, {de: Bohnen, en: beans}]
    responses: ["i (never|don't ever) eat {en}"]
    unlisted: ["i never have {en}"]
    errors: ["i (eat never|never eats|don't never eat) {en}"]
  - prompt: "Frag: Treffen wir uns {de}?"
    translation: "Suggest meeting at the {en}"
    variants: [{de: beim Brunnen, en: fountain}, {de: beim Turm, en: tower}, {de: beim Markt, en: market}]
    responses: ["(shall we|can we|let's) meet (at|by) the {en}"]
    unlisted: ["why don't we meet at the {en}"]
    errors: ["(shall|can) we (meet us at the|meet at|meeting at the) {en}"]
  - prompt: "Sag: Ich lerne seit {de} Monaten Englisch"
    translation: "Say that you have been learning English for {en} months"
    variants: [{de: 4, en: four}, {de: 6, en: six}, {de: 8, en: eight}]
    responses: ["(i have|i've) been (learning|studying) english for {en} months"]
    unlisted: ["i started learning english {en} months ago"]
    errors: ["i (learn|have been learning) english since {en} months", "i have been learning english for {en} month"]

# How often each kind of response is given.
shares:
  listed: 0.57
  unlisted: 0.05
  language_error: 0.23
  other_variant: 0.08
  other_exercise: 0.03
  giving_up: 0.02
  german: 0.01
  silence: 0.01
giving_up: ["i (don't know|forgot the word)", "can you say that again"]

# The share of responses that start with a hesitation or with their first word twice.
disfluent: 0.08
hesitations: [um, uh]
