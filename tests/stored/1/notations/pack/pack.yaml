name: plain
tags: [VB, VVFIN]
phrases: [VP]
relations: [marked]
