! A module procedure, and an external one as older code has them.

module rod
  implicit none
contains
  subroutine relax(cells)
    real, intent(inout) :: cells(:)
    cells(2:size(cells) - 1) = (cells(:size(cells) - 2) + cells(3:)) / 2
  end subroutine
end module

subroutine show(middle)
  real, intent(in) :: middle
  print '(f4.2)', middle
end subroutine

program heat
  use rod
  implicit none
  real :: cells(5) = [0, 0, 0, 0, 2]
  integer :: step
  do step = 1, 200
    call relax(cells)
  end do
  call show(cells(3))
end program
