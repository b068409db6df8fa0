## `munjigi ui` in its terminal

ui-open-link = Open this link. It works once, within { $minutes } minutes.
ui-keys = Enter gives a new link. Ctrl-C stops serving, and runs go on.
ui-unencrypted = This link is not encrypted. Whoever can read the traffic can see your code and approve in your name. Use it only through Tailscale, another VPN or an SSH tunnel.
ui-no-browser = No browser could be opened, so open the link yourself.
ui-bad-address = cannot make out the address `{ $address }`
ui-bad-address-hint = give an IP address or a name of this machine, or the address of a proxy, such as https://box.example.ts.net
ui-port-taken = another program is listening on { $address }
ui-port-taken-hint = if that is `munjigi ui`, press Enter in its terminal for a new link; otherwise choose another port with --port
ui-cannot-listen = cannot listen on { $address }: { $error }
ui-cannot-listen-hint = --listen takes an address that this machine has, and --port a number over 1023
ui-broken = the server cannot run: { $error }

## Why the server refuses a request

ui-locked = This browser needs a new link.
ui-new-link = Press Enter in the terminal of `munjigi ui`, and open the link that it prints.
ui-dead-link = This link has expired, or is from before the server was started.
ui-used-twice = A link was used twice, so whoever used it first has been shut out. If that was not you, look at what your runs have been answered.
ui-service-worker = Another program had left a service worker in a browser for this port. It has been removed, and every browser has been shut out.
ui-foreign-host = munjigi does not answer to this name.
ui-foreign-host-hint = If the name is yours, give it to `munjigi ui --listen`.
ui-foreign-origin = munjigi takes no request from another site.
ui-not-found = There is no such page.
ui-not-found-hint = The run may have been deleted, or its repository moved. The inbox lists every run.
ui-malformed = The form could not be read: { $why }
ui-malformed-hint = Reload the page, and try again.
ui-too-large = The request is too large. A form may have { $mebibytes } MiB.
ui-too-large-hint = Attach fewer or smaller files.
ui-too-slow = The request took too long to arrive.
ui-too-many = munjigi has too many connections open.
ui-too-many-hint = Close it in the browsers that you do not need, or stop the program that holds them.
ui-crashed = munjigi has a fault here.
ui-crashed-hint = The terminal of `munjigi ui` says more. Please report it.

## The shell

shell-no-script = munjigi needs JavaScript.
shell-unreachable = munjigi cannot be reached. Your runs go on, and what you have typed is kept.
shell-unreachable-hint = If it has stopped, start `munjigi ui` again and open its new link.
shell-goes-on = This tab then goes on by itself, with what you have typed.
shell-remove-file = Remove this file

## The inbox

inbox-title = Inbox
inbox-done = Done
inbox-empty = There are no runs yet. Start work here or in a terminal, and it shows up here.
inbox-nothing-waits = Nothing is waiting for you.
inbox-show-all = Show all { $count }
inbox-asks-design = design to review
inbox-asks-land = change to review
inbox-asks-one = a question
inbox-asks = { $count } questions

## The form that starts work

start-title = Start work
start-repository = Repository
start-repository-hint = The work starts from the branch that is checked out there.
start-no-repository = munjigi knows no repository yet. Start `munjigi ui` inside one, or start a first run there from a terminal.
start-kind = Kind of work
start-fix = Fix
start-fix-hint = A small change: one builder, the checks and one reviewer.
start-run = Run
start-run-hint = A larger change: questions and a design come first.
start-request = Request
start-request-hint = What is wrong, or what should be different?
start-attach = Attach files
start-attach-hint = Or paste a screenshot into the request.
start-check = Check (optional)
start-check-hint = A command that fails now, and passes once this is fixed. Your project's own checks run either way.
start-submit = Start

## A link for another device

link-tab = Add a device
link-title = Let another browser or a phone in
link-only-here = This link works on this machine, or through an SSH tunnel. For a phone, start `munjigi ui --listen ADDRESS`, and this page shows a QR code.
link-qr-code = The link as a QR code
link-another = Make another link
