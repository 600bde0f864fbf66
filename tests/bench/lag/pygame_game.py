"""lag_game.c as a pygame loop. Usage: pygame_game.py vsync|tick"""
import sys

import pygame

pygame.display.init()
pygame.mouse.set_visible(False)
vsync = sys.argv[1:] == ['vsync']
screen = pygame.display.set_mode((320, 240), pygame.SCALED | pygame.FULLSCREEN, vsync=vsync)
clock = pygame.time.Clock()
frames = presses = 0
while not pygame.event.get(pygame.QUIT):
    presses += sum(event.type == pygame.KEYDOWN for event in pygame.event.get())
    frames += 1
    screen.fill([presses % 256] * 3, (110, 95, 50, 50))
    screen.fill([frames % 256] * 3, (160, 95, 50, 50))
    pygame.display.flip()
    clock.tick(0 if vsync else 60)
