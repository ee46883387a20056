# Two gateways on 9 and 10 supply, and an endless stream of zealots.
race: protoss
pool: training
attack_supply: 4
steps:
  - {make: probe, up_to: 9}
  - {make: gateway, at: 9}
  - {make: probe, up_to: 10}
  - {make: gateway, up_to: 2, at: 10}
  - {make: probe, up_to: 11}
  - {make: cannon, up_to: 2, seen: {dark templar: 1}}
  - {make: zealot, up_to: 100}
  - {make: probe, up_to: 21}
  - {make: gateway, up_to: 3, at: 30}
  - {make: gateway, up_to: 5, bank: 300}
  - {make: nexus, up_to: 2, bank: 500}
  - {make: probe, up_to: 36, having: {nexus: 2}}
  - {make: gateway, up_to: 8, bank: 400, having: {nexus: 2}}
