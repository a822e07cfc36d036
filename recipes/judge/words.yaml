# Model-labelled. README.md explains the notation.

# <name>: ways of saying one thing, drawn anew each time.
phrases:
  wish: (i would like|i would like|i want|i need|i would love)
  may: (can i|can i|could i|may i)
  you: (can you|could you|would you|will you|can you please|could you please)
  get: (<wish>|<wish>|<may> have|<may> get|<you> give me|<wish> to have|i will have|i will take|<may> please have)
  buy: (<get>|<get>|<wish> to buy|<may> buy|i am looking for|do you have|<wish> to get|have you got)
  order: (<get>|<get>|<get>|<wish> to order|<may> order|<you> bring me)
  book: (<get>|<wish> to (book|reserve)|<may> (book|reserve)|do you have|i am looking for)
  tell: (<you> tell me|do you know|<wish> to know)
  plan: (<wish> to|<wish> to|<may>|i have to|i must|is it possible to)
  ask: (<may>|<may>|is it (possible|okay|all right) to|<wish> to|am i allowed to|do you mind if i|is it okay if i)
  idea: (let's|shall we|why don't we|we could|would you like to|do you want to|we should)
  advice: (you should|you ought to|you had better|why don't you|i think you should|if i were you i would|you need to)
  sorry: (sorry|i am sorry|i am (so|very|really) sorry|i am afraid)
  thanks: (thank you|thanks|thank you (very|so) much|thanks a lot|many thanks)
  like: (like|like|love|enjoy|really like)
  think: (i think|i think that|in my opinion|i believe|i feel that)
  very: (very|really|so|)
  will: (i will|i am going to|i plan to|i am planning to)
  see: (there is|i can see|i see|the picture shows|in the picture there is|we can see)
  broken: (is broken|does not work|is not working|has stopped working|is out of order)
  company: (with my friends|with my family|with my brother|with a friend|with my parents|with my classmates|||)
  comment: (and it was (fun|great|really nice|very interesting)|and i (enjoyed|loved) it|because (the weather was good|i had some free time)|||)
  why: because (it is (fun|exciting|relaxing|healthy|good for me)|it (keeps me fit|makes me happy|helps me to relax)|i can (meet my friends|be outside))
  reason: (<why>|in my free time|at the weekend||)
  must: (must|have to|need to|have got to)

# {name}: one value for the whole exercise. Another value is another meaning.
slots:
  n: [two, three, four, five, six, seven, eight, nine, ten, twelve]
  big: [thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety, twenty five, thirty five, forty two, sixty eight, twenty one, (a|one) hundred, two hundred]
  age: [nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, eighteen, nineteen, twenty, twenty three, twenty five, thirty, thirty five, forty, forty one, fifty, sixty]
  nth: [first, second, third, fourth, fifth, sixth, seventh, tenth]
  date: [first, second, third, fifth, ninth, twelfth, thirteenth, fifteenth, twentieth, twenty first, twenty third, thirtieth]
  time: [six (o'clock|), seven (o'clock|), eight (o'clock|), nine (o'clock|), ten (o'clock|), eleven (o'clock|), three (o'clock|), four (o'clock|), five (o'clock|), (half past six|six thirty), (half past seven|seven thirty), (half past eight|eight thirty), (half past two|two thirty), ((a|) quarter past nine|nine fifteen), ((a|) quarter to five|four forty five), ((a|) quarter past five|five fifteen), (ten past eight|eight ten), (noon|midday|twelve o'clock)]
  day: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  part: [morning, afternoon, evening]
  month: [january, february, march, april, june, july, august, september, october, november, december]
  season: [spring, summer, (autumn|the fall), winter]
  span: [(a|one) week, (two weeks|a fortnight), three days, five days, (a|one) month, six months, (a|one) year, two years, ten days, three weeks, four years]
  short: [five minutes, ten minutes, twenty minutes, (half an hour|thirty minutes), (an|one) hour, two hours, three hours, (fifteen minutes|a quarter of an hour)]
  past: [yesterday, last week, last night, last weekend, two days ago, last month, last summer, last year, last sunday, yesterday morning]
  soon: [tomorrow, next week, tonight, next weekend, this evening, next month, on friday, on saturday, tomorrow morning, this afternoon]
  often: [(every day|daily), (once a week|every week), twice a week, three times a week, (once a month|every month), every weekend, every morning, twice a year]
  money: [pounds, euros, dollars, yen, pesos, crowns]
  name: [anna, tom, maria, david, lucy, peter, sofia, omar, mei, carlos, emma, jack, yuki, hassan, olga, ben, priya, sam, nina, paul, fatima, leo]
  surname: [smith, brown, garcia, chen, miller, khan, jones, rossi, tanaka, wilson, novak]
  city: [oxford, leeds, dublin, madrid, rome, tokyo, boston, chicago, sydney, toronto, lisbon, vienna, cairo, glasgow, bristol, new york, hong kong, prague, seoul, york, cape town, brighton, san diego, warsaw, lima]
  country: [spain, italy, japan, china, brazil, mexico, canada, poland, turkey, egypt, india, greece, portugal, norway, ireland, kenya, peru, vietnam, (the usa|the united states|america), the netherlands, (the uk|britain), new zealand]
  language: [spanish, french, german, italian, chinese, japanese, arabic, russian, polish, portuguese, turkish, korean]
  sight: [the science museum, the eiffel tower, central park, the statue of liberty, the city art gallery, edinburgh castle, the golden gate bridge, times square, the opera house, the botanical garden, victoria station, the grand canyon, king street, the royal theatre, lake geneva, the modern art museum, the great wall, market square, the old town]
  show: [hamlet, star wars, the magic flute, swan lake, toy story, the jungle book, romeo and juliet, frozen, the little mermaid, harry potter, the lord of the rings, the nutcracker]
  place: [bank, post office, library, (pharmacy|chemist's|drugstore), (train station|railway station|station), bus stop, hospital, police station, (cinema|movie theater), park, bakery, airport, market, church, (swimming pool|pool), university, town hall, (petrol station|gas station), (shopping centre|mall|shopping mall), (bookshop|bookstore), stadium, beach, harbour, (car park|parking lot), zoo, castle, gym, tourist office, (city centre|town centre), (underground station|subway station|metro station)]
  facility: [(toilet|restroom|bathroom), (lift|elevator), exit, (cash machine|atm), (fitting room|changing room), information desk, waiting room, canteen, sauna, playground, ticket office, entrance, (cloakroom|coat check), laundry room, computer room]
  room: [kitchen, bedroom, bathroom, (living room|sitting room|lounge), garden, garage, hall, (cellar|basement), dining room, attic, office]
  furniture: [table, chair, bed, (sofa|couch), desk, shelf, cupboard, (wardrobe|closet), box, (carpet|rug), armchair, bench, piano]
  thing: [pen, pencil, ruler, (rubber|eraser), dictionary, book, notebook, bag, key, umbrella, (phone|mobile phone|cell phone), wallet, watch, camera, map, (backpack|rucksack), laptop, charger, calculator, towel, (torch|flashlight), ball, bottle, ring, suitcase, toothbrush, comb, helmet]
  goods: [stamp, postcard, envelope, battery, candle, newspaper, magazine, sim card, birthday card, light bulb, guidebook, poster, mug, calendar, notebook, toothbrush, sleeping bag, frying pan, phone case, football, puzzle, lamp]
  machine: [(tv|television), (fridge|refrigerator), washing machine, printer, computer, shower, (heating|heater), air conditioning, oven, radio, lamp, dishwasher, coffee machine, (wifi|internet), microwave, doorbell, projector, kettle]
  garment: [jacket, coat, dress, skirt, (sweater|jumper|pullover), hat, scarf, tie, belt, blouse, cap, suit, raincoat, swimsuit, hoodie, shirt]
  pair: [shoes, (trainers|sneakers), jeans, (trousers|pants), gloves, socks, shorts, sunglasses, slippers, pyjamas, earrings, skates]
  colour: [red, blue, green, black, white, yellow, brown, (grey|gray), pink, purple, orange, dark blue, light green]
  size: [small, medium, large, extra large]
  fruit: [apple, banana, orange, pear, peach, lemon, tomato, potato, carrot, onion, egg, mango, melon, cucumber, strawberry, apricot, avocado]
  snack: [cheese sandwich, ham sandwich, (burger|hamburger), hot dog, muffin, croissant, omelette, pancake, baked potato, green salad, doughnut, (biscuit|cookie), apple pie, vegetable curry, chicken wrap, mushroom pizza, egg roll, waffle]
  food: [rice, pasta, fish, chicken, cheese, bread, soup, pizza, chocolate, ice cream, salad, beef, sushi, cake, yoghurt, fruit, curry, spaghetti, pork, toast]
  drink: [tea, coffee, milk, water, apple juice, lemonade, green tea, hot chocolate, red wine, beer, iced tea, sparkling water, grape juice]
  extra: [sugar, salt, pepper, butter, ice, milk, ketchup, lemon, cream, garlic, honey, mustard, cheese, vinegar]
  tableware: [fork, knife, spoon, plate, glass, cup, (napkin|serviette), straw, bowl, chair]
  flavour: [vanilla, chocolate, strawberry, lemon, mint, banana, caramel, mango]
  animal: [dog, cat, rabbit, horse, hamster, parrot, mouse, turtle, goat, duck, sheep, cow, snake, goose, pig]
  wild: [lion, tiger, elephant, monkey, giraffe, bear, wolf, fox, penguin, dolphin, owl, zebra, whale, eagle]
  kin: [(mother|mum|mom), (father|dad), sister, brother, (grandmother|grandma|granny), (grandfather|grandpa), aunt, uncle, cousin, best friend, neighbour, son, daughter]
  sibling: [brother, sister, cousin, child, son, daughter, uncle, aunt]
  he: [he, she]
  person: [man, woman, boy, girl, (child|kid), teacher, farmer, student, tourist, old man, young woman, nurse]
  job: [teacher, doctor, nurse, engineer, (cook|chef), lawyer, pilot, farmer, architect, (police officer|policeman), dentist, actor, artist, bus driver, mechanic, journalist, vet, electrician, (shop assistant|sales assistant), hairdresser, firefighter, scientist, waiter, accountant]
  workplace: [bank, hospital, school, factory, restaurant, supermarket, hotel, office, library, museum, bakery, laboratory]
  subject: [(maths|math|mathematics), history, biology, geography, art, music, physics, chemistry, english, french, computer science, economics, drama]
  game: [(football|soccer), tennis, basketball, volleyball, chess, golf, (table tennis|ping pong), hockey, cricket, badminton, rugby, cards, baseball, video games]
  instrument: [piano, guitar, violin, drums, flute, trumpet, cello, saxophone]
  outing: [swimming, skiing, shopping, fishing, hiking, camping, (running|jogging), dancing, sailing, cycling, skating, bowling, climbing, surfing]
  skill: [swim, ski, dance, sing, cook, drive, draw, skate, ride a (bike|bicycle), ride a horse, play chess, speak french, sew, juggle, dive]
  act: [read a book, write a letter, watch (a film|a movie), bake a cake, play tennis, paint a picture, buy a (bike|bicycle), build a snowman, drink a cup of tea, eat a sandwich, sing a song, take a photo, catch a fish, fly a kite, ride a horse, climb a tree, make a pizza, draw a map, send an email, swim in the lake, run in the park, listen to music, drive a truck, sleep in a tent, go to the cinema, go to a concert, visit a museum, sit on the beach, feed the ducks, sell a car, meet a friend, wait for the bus, talk to a neighbour, study for a test, dance at a party, throw a ball, carry a box]
  chore: [(wash the dishes|do the dishes|do the washing up), (clean|tidy) the kitchen, make the bed, (walk the dog|take the dog for a walk), feed the cat, water the plants, (cook|make) dinner, take out the (rubbish|trash|garbage), (do the laundry|wash the clothes), (set|lay) the table, (cut the grass|mow the lawn), (wash|clean) the car, sweep the floor, do the shopping, iron the shirts, empty the dishwasher]
  routine: [get up, wake up, (have|eat) breakfast, (have|eat) lunch, (have|eat) dinner, go to bed, go to school, (leave home|leave the house), (get|come) home, (start|begin) work, finish work, (take|have) a shower, catch the bus]
  favour: [open the window, (close|shut) the door, (turn|switch) on the light, (turn|switch) off the radio, carry this bag, call a (taxi|cab), hold the door, turn down the music, move your car, sign this form, check my homework, answer the phone, wait outside, lock the gate, clean the board, print this page, spell your name, take a seat]
  liberty: [sit here, open the window, use your phone, park here, take (photos|pictures), (leave|go home) early, come in, smoke here, bring my dog, leave my (bags|luggage) here, charge my phone, swim here, use a dictionary, eat in here, go to the (toilet|bathroom), borrow your (bike|bicycle), camp here]
  vehicle: [bus, train, (taxi|cab), tram, (underground|subway|metro), ferry, plane, boat, coach]
  rental: [car, (bike|bicycle), boat, scooter, van, tent, surfboard, locker, kayak, snowboard]
  home: [(flat|apartment), house, cottage, village, small town, big city, farmhouse]
  body: [head, back, knee, leg, arm, foot, shoulder, neck, ear, (stomach|tummy), hand, tooth, throat, ankle, eye]
  limb: [leg, arm, finger, ankle, wrist, toe, nose, foot]
  illness: [a headache, a cold, a cough, (a fever|a temperature), a sore throat, (a stomach ache|stomach ache), (a|) toothache, (the|) flu, a rash, hay fever]
  allergen: [nuts, milk, eggs, cats, fish, penicillin, bees, dust, wheat, strawberries]
  mood: [(happy|glad), (sad|unhappy), (tired|exhausted), hungry, thirsty, (angry|cross), (scared|afraid|frightened), bored, (nervous|worried), (ill|sick|unwell), excited, cold, busy, surprised]
  weather: [sunny, cloudy, windy, foggy, (rainy|raining), (snowy|snowing), hot, (cold|chilly), stormy]
  quality: [(big|large), (small|little), old, new, (beautiful|lovely|pretty), (noisy|loud), quiet, clean, dirty, modern, dark, comfortable]
  verdict: [(boring|dull), (funny|amusing), (exciting|thrilling), (scary|frightening), sad, (great|excellent|fantastic|wonderful), (terrible|awful|very bad), interesting, too long, (difficult|hard)]
  character: [(kind|nice), funny, (clever|smart|intelligent), shy, lazy, friendly, polite, strict, patient, brave, honest, generous]
  flaw: [too (small|tight), too (big|large), too long, too short, too expensive, (torn|ripped), dirty, too dark]
  side: [left, right]
  where: [(under|underneath), (on|on top of), behind, (next to|beside), in front of, above]
  near: [(next to|beside), (opposite|across from), behind, in front of]
  event: [party, concert, meeting, (match|game), wedding, lesson, (exam|test), tour, (film|movie), picnic, interview, conference, festival]
  genre: [rock, jazz, pop, classical, folk, hip hop, country]
  document: [(driving licence|driver's license), (id|id card|identity card), boarding pass, receipt, student card, visa, invitation, membership card, insurance card, prescription]
  remedy: [stay in bed, see a doctor, drink hot tea, get some rest, take some medicine, stay at home, keep warm, drink a lot of water, sleep more]
  green: [recycle paper, use less plastic, save water, plant trees, take the bus, eat less meat, turn off the lights, ride bikes, pick up litter, waste less food]
  material: [wood, glass, plastic, metal, paper, cotton, wool, leather, gold, stone, silk]

# Said before or after an answer, these change nothing.
openers: [well, okay, so, oh, hello, hi, and, right, actually, good morning]
request_openers: [excuse me, excuse me, sorry, please, hello, hi, good morning, good evening, "yes", pardon me, excuse me sir, hello there]
request_closers: [please, please, please, please, thank you, thanks, please thank you, if possible]

# Added to an answer, these spoil it.
insults:
  - you (stupid|silly|ugly|dumb|fat|old|useless|lazy|boring) (teacher|idiot|cow|machine|computer|man|woman|pig|fool|robot)
  - (you|) (idiot|moron|loser|fool|stupid|jerk|dummy|bastard)
  - (shut up|go away|get lost|go to hell|leave me alone|screw you|damn it|damn you|fuck you|shit|piss off|kiss my ass)
  - (i hate|i am sick of) (you|this|school|english|this test|this game|my teacher)
  - (this|this test|this lesson|this app|english|school) (is (stupid|rubbish|crap|boring|a waste of time)|sucks)
  - you (are (stupid|ugly|an idiot|so dumb|a loser)|smell|stink|suck)
retractions: [not, not really, just kidding, no i don't, or not, that is a lie, that is not true, no way, never, or maybe not, i don't think so, no that's wrong]
babble: [blah blah, blah blah blah, la la la, bla bla, ha ha ha, yada yada, asdf, ding dong, boo, meow, woof woof, beep boop, whatever, test test, one two three]
evasions: [i do not know, i have no idea, i forgot, i do not understand, what, pass, next question, no idea, can you repeat that, i cannot remember, this is too hard, please, thank you, hello, okay, "yes", "no", sorry, help, how do you say that in english]

# A learner's own language in place of an English word.
foreign_words: [fahrrad, schlüssel, küche, bahnhof, geschenk, wohnung, kaufen, hund, fenster, apfel, und, mit, nicht, bitte ein, voiture, maison, gare, fromage, acheter, livre, avec, chien, cadeau, piscine, cocina, perro, llave, comprar, playa, queso, tienda, ciudad, con, macchina, chiave, finestra, formaggio, sklep, książka, okul, araba, densha, obrigado, janela, fiets, winkel, für, nach, ein, zwei, drei, pour, à, de, para, rechnung, tasche, ventana]

# The judge reads only English. It meets these in place of an exercise's own prompt, and so learns
# to go by the listed answers where a prompt tells it nothing.
opaque_prompts:
  - (Picture|Question|Exercise|Task|Card|Item|Slide) (1|2|3|4|7|12|15|3b|5a)
  - (Unit|Lesson|Week|Role-play) (1|2|5|9), (part|number|line) (1|2|3|6)
  - (Translate into English.|Answer the question.|What do you say?|Say it in English.|Your turn.|Listen and answer.)
  - "(Sage|Frage|Erkläre|Übersetze|Antworte|Sag|Frag|Bitte um): (Fahrrad mieten|Ich habe Kopfschmerzen|Wann öffnet die Bäckerei?|2 Briefmarken|mein Bruder spielt Klavier|Termin am Dienstag|Der Drucker ist kaputt|Weg zur Bücherei|grüne Jacke|Wir waren gestern im Kino|Darf ich hier parken?|Schlüssel verloren|ein Kilo Äpfel|Wie spät ist es?|um 7 Uhr aufstehen|Hilfe bei den Hausaufgaben|kein Zucker|Lieblingsfach|Paket nach Kanada)"
  - "(Dis|Demande|Traduis|Explique|Réponds): (un aller simple|j'ai perdu mon sac|où est la poste ?|il pleut depuis hier|3 croissants|ma sœur est infirmière|à quelle heure part le car ?|je ne sais pas nager|rendez-vous jeudi|le prix du chapeau|nous habitons à la campagne|la permission de sortir)"
  - "(Di|Pregunta|Pide|Traduce|Contesta): (tengo dos hermanos|¿dónde está la farmacia?|una mesa para 4|me duele la espalda|ayer fuimos a la playa|no me gusta el pescado|el horario del museo|un vaso de leche|mi padre trabaja en un banco|¿puedo abrir la ventana?)"
  - "(Chiedi|Di'|Traduci): (quanto dura il viaggio|ho fame|una sciarpa rossa|il treno è in ritardo|abito qui da 2 anni|dov'è l'uscita?)"
  - "(Diga|Pergunte|Peça): (eu moro perto da escola|que horas são?|um guarda-chuva|ela está lendo|o ônibus para o centro)"
  - "(Powiedz|Zapytaj): (mam psa|gdzie jest dworzec?|poproszę herbatę|jutro jadę do babci)"
  - "(Zeg|Vraag): (ik ben mijn fiets kwijt|hoe laat begint de les?|een kopje thee)"
  - "(Söyle|Sor): (iki kardeşim var|otobüs durağı nerede?|bugün hava soğuk)"
  - (Скажи|Спроси) (где находится аптека|что ты любишь читать|сколько стоит книга)
  - (駅はどこですか|水をください|昨日映画を見ました|我想买一本书|你几点起床|오늘 날씨가 좋아요|أين المكتبة؟)
