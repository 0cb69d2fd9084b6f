"""Tags and parses tokenised text: python spacy-parse.py MODEL FILE

Writes parsed.conll, and prints the seconds that parsing alone took, as JSON.
"""
import json
import sys
import time

import spacy
from spacy.tokens import Doc

model, path = sys.argv[1:]
nlp = spacy.load(model, exclude=["ner", "lemmatizer", "senter"])
with open(path, encoding="utf-8") as text:
    sentences = [line.split() for line in text]

start, cpu_start = time.perf_counter(), time.process_time()
parsed = list(nlp.pipe(Doc(nlp.vocab, words=words) for words in sentences))
times = {"seconds": time.perf_counter() - start, "cpu": time.process_time() - cpu_start}

with open("parsed.conll", "w", encoding="utf-8") as out:
    for sentence in parsed:
        for word in sentence:
            head = 0 if word.head == word else word.head.i + 1
            out.write(f"{word.i + 1}\t{word.text}\t{word.pos_}\t{head}\t{word.dep_}\n")
        out.write("\n")
print(json.dumps({"loaded": times}))
