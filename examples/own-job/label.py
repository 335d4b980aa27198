"""Label each support ticket with an LLM, and write the labels to a CSV."""

import csv

from openai import OpenAI

client = OpenAI()

with open("tickets.csv", newline="") as file:
    tickets = list(csv.DictReader(file))

with open("labels.csv", "w", newline="") as file:
    writer = csv.writer(file)
    writer.writerow(["ticket_id", "label"])
    for ticket in tickets:
        completion = client.chat.completions.create(
            model="gpt-4o-mini",
            messages=[{"role": "user", "content": f"Label ticket {ticket['ticket_id']} in one word: {ticket['text']}"}],
        )
        writer.writerow([ticket["ticket_id"], completion.choices[0].message.content])
        print(f"{ticket['ticket_id']} done")
