/** The maps that ship with the game, by name, as the text of their files. The first is the default. */
export const maps = {
  'first-steps': `name: First Steps
; One of each cell, in the order in which they are best learnt.
need: 2
knight: ordinary
knight: eater 0/3
knight: builder 0/4
knight: jumper
knight: ordinary
cell d: dentist 3 every 5
cell b: brickyard 4 every 5
cell t: teleport 12,6
map:
###############
#S...#...#....#
#....%...2..t.#
#d..b#.*.#....#
###############
###############
###L..*.%.....#
###...........#
###############
`,

  'tooth-and-brick': `name: Tooth and Brick
; The brickyard is behind a wall and the dentist behind a hole, and the gates close again.
need: 3
knight: builder 0/5
knight: eater 1/2
knight: ordinary
knight: ordinary
knight: ordinary
cell d: dentist 2 every 8
cell b: brickyard 5 every 6
map:
###############
#b.%..#S#..3.d#
####.......####
#.............#
#.*.###%###.*.#
#...##...##...#
#######2#######
####.......####
####.*.#.*.####
######%#%######
######.L.######
###############
`,

  'thunder-halls': `name: Thunder Halls
; Five sealed halls. Nobody has teeth, so only a mine can open the lair, and that costs a knight.
need: 2
knight: ordinary
knight: ordinary
knight: ordinary
knight: ordinary
knight: ordinary
cell a: teleport 7,1
cell b: teleport 1,7
cell c: teleport 2,2
cell e: teleport 13,3
cell f: teleport 4,8
cell g: teleport 7,9
cell h: teleport 0,0
map:
###################
#...a#..*..e#..*.c#
#.S..#.*...*#*....#
#....#...*..#..*..#
#h..b#c*...f#...*g#
###################
###################
#..*.#...*...*##..#
#....#.*...*.*%..L#
#*..*#........##..#
#c.*a#c..*...*#####
###################
`,

  'deep-labyrinth': `name: The Deep Labyrinth
; A long way round, with short cuts for those who can take them. The lair has two gates.
need: 3
knight: jumper
knight: eater 2/4
knight: builder 3/6
knight: ordinary
knight: eater 1/2
cell d: dentist 4 every 15
cell b: brickyard 6 every 10
cell t: teleport 35,5
cell u: teleport 9,21
cell v: teleport 5,1
map:
#############################################
#...........3.#.......#...3.........#...2...#
#..S..#####.#.#.#####.#.#.#.#####.###.#.#.#.#
#...........*...2...#.#.*...#...%....u#...#.#
#.#.#.#.#.###*###.#.#.#.#####.#.#..d..#.#%#.#
#.#...#...........#.#.........#.......#...*.#
#.###.###.###.#1###.#.#.#.#.###%#.#.#.#####.#
#.....#.............#...#.......#.#.........#
#%###.#.#.###.###3#####.#####.#.###.#####.#.#
#.....*.#.....2.............%.#...#...%...#.#
#.#.#.#.#####.#####.#.#####.#.###.###.#.#.#.#
#...#.#.#...%............v..#.#.......#.#...#
#.#.#.#.#.#.#.#%###..d....###1#.###.#.#.#####
#.#...*...#...%.......*.......#...#.#.#.#...#
#*#.#.#####*#.#.###....b..#.#.#.#.#.#.#.#.#%#
#...#.#...1.................#.....#.#.......#
#.###.#.#.#.#.#####.#.#.#.#.#.#####.#.#.#.#.#
#.....#.#.#.#...%...*.*.......%.....#.......#
#.#.#.#.#%#.#.###.#####%#.#.###.#%#########.#
#.#.%.......#.....#.....#...%...#.....*.....#
###.#.#..b..#####3#%#.#.#.#.#.#####.#%###2###
#...#..t..........#...%...#...#.....#.#.....#
#.#.#.#.#%#.###%#.#.###%#.#####.#####.#.*...#
#.%.#.......#.....2.*.%.........#...#.%..L..#
#.#######.#2#.#####.#.#.#.###1###.#.###.....#
#...................%.............#...#.....#
#############################################
`,
} as const;
