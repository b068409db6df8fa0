# The least that takt needs for a builder and a reviewer who can send the work back.
name: build-and-review
max_steps: 100
initial_step: build
steps:
  - name: build
    edit: true
    persona: coder
    instruction: Make the change.
    rules:
      - condition: Done
        next: review
  - name: review
    edit: false
    persona: supervisor
    instruction: Review the change.
    rules:
      - condition: Approved
        next: COMPLETE
      - condition: Rejected
        next: build
