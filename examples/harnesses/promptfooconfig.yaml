# npx promptfoo eval. `echo` stands in for your model, and replies with the prompt.
providers: [echo]
prompts: ["You can return a jacket within 30 days."]
defaultTest:
  assert:
    - type: javascript
      value: package:factmend/promptfoo:grounded
      metric: groundedness
tests:
  - vars:
      query: How long do I have to return a jacket?
      context: Jackets can be returned within 30 days of delivery.
