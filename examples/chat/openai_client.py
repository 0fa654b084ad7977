# Start the proxy first: factmend serve --upstream https://api.openai.com/v1
import os

from openai import OpenAI

client = OpenAI(base_url=os.environ.get("PROXY_URL", "http://127.0.0.1:8787/v1"))
messages = [
    {"role": "system", "content": "Unworn items can be returned within 30 days of delivery."},
    {"role": "user", "content": "How long do I have to return unworn items?"},
]

print(client.chat.completions.create(model="gpt-4o-mini", messages=messages).choices[0].message.content)
for chunk in client.chat.completions.create(model="gpt-4o-mini", messages=messages, stream=True):
    if chunk.choices:
        print(chunk.choices[0].delta.content or "", end="", flush=True)
print()

print(client.responses.create(model="gpt-4o-mini", input=messages).output_text)
with client.responses.stream(model="gpt-4o-mini", input=messages) as stream:
    print("".join(event.delta for event in stream if event.type == "response.output_text.delta"))
