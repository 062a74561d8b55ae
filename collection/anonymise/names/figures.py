"""Surnames of public figures, which stand alone far more often than others do.

Faker's names are those of private people, whose vectors differ from those of politicians, athletes
and artists. These count as listed surnames, and `likeness` generalises from them.
"""

FIGURES = {
    "da": """
        Stauning Krag Hartling Schlüter Nyrup Fogh Løkke Thorning Auken Lykketoft Jelved Ellemann
        Kjærsgaard Thulesen Søvndal Vestager Samuelsen Støjberg Corydon Hækkerup Glistrup Haarder
        Espersen Østergaard Khader Pind Elbæk Bødskov Wammen Heunicke Ritt Sass Hjort Bondam
        Obama Trump Bush Clinton Reagan Nixon Kennedy Roosevelt Putin Stalin Lenin Hitler Merkel
        Churchill Thatcher Blair Cameron Macron Sarkozy Berlusconi Erdogan Assad Saddam Gaddafi
        Arafat Netanyahu Mandela Gandhi Castro Mao Napoleon Mussolini Snowden Breivik
        Laudrup Schmeichel Elkjær Agger Tomasson Gravesen Rommedahl Zorniger Hareide
        Messi Ronaldo Zlatan Beckham Rooney Neymar Suarez Bale Mourinho Guardiola Wenger Klopp
        Federer Nadal Djokovic Wozniacki Riis Contador Froome Armstrong Schumacher Vettel Kessler
        Grundtvig Kierkegaard Holberg Blixen Rifbjerg Pontoppidan Brandes Ibsen Goethe Kafka
        Shakespeare Tolkien Hemingway Mozart Beethoven Bach Wagner Picasso Rembrandt Jorn Trier
        Spielberg Hitchcock Dylan Lennon Bowie Elvis Bieber Einstein Darwin Freud Marx Kant Luther
        Nietzsche Platon Aristoteles Sokrates Newton Bohr
        Pape Vanopslagh Vermund Messerschmidt Dyhr Tesfaye Hummelgaard Bramsen Kollerup Lidegaard
        Paludan Brostrøm Henriksen Barfoed Bendtsen Skaarup Krarup Langballe Camre Antorini Zenia
        Engell Gorbatjov Jeltsin Bresjnev Khrusjtjov Mitterrand Chirac Hollande Kohl Orban Biden
        Zelenskyj Bolsonaro Milosevic Khomeini Pinochet Franco Palme Stoltenberg Juncker Corbyn
        Assange Thunberg Zuckerberg Musk Bezos Bendtner Delaney Braithwaite Sisto Fischer Dolberg
        Hjulmand Piontek Tøfting Grønkjær Krohn-Dehli Pogba Mbappe Salah Kane Lukaku Haaland
        Maradona Pele Zidane Iniesta Aguero Lewandowski Ibrahimovic Hazard Özil Gerrard Lampard
        Ancelotti Solskjær Vingegaard Pogacar Fuglsang Cancellara Axelsen Landin Verstappen Alonso
        Rihanna Beyonce Eminem Madonna Shakira Adele Britney Tupac Medina Sheeran Springsteen Jagger
        Dickens Tolstoj Dostojevskij Orwell Rowling Brecht Verdi Chopin Schubert Monet Tarantino
    """.lower().split(),
}
