! Flang gives libomp its regions and tasks in other ways than clang does.
subroutine leaf(total)
  integer :: total
  !$omp atomic
  total = total + 1
end subroutine

subroutine sweep(total, wide)
  integer :: total
  logical :: wide
  !$omp parallel num_threads(3) if(wide)
  call leaf(total)
  !$omp task shared(total)
  call leaf(total)
  !$omp end task
  !$omp end parallel
end subroutine

program team
  integer :: total
  total = 0
  call sweep(total, .true.)
  call sweep(total, .false.)
  print '(i0)', total
end program
